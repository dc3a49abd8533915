const longestBacktickRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

/** A fenced block that no content can end early. The text is kept exactly, so a patch in it still applies. */
export function codeBlock(text: string, lang = ''): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  const content = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  return `${fence}${lang.replace(/[^\w+#.-]/g, '')}\n${content}${fence}`;
}

/** A code span on one line. In a table, pass `{ table: true }`: only there must a pipe be escaped. */
export function inlineCode(text: string, { table = false } = {}): string {
  const line = text.replace(/[\r\n]+/g, ' ').trim();
  if (line === '') return '` `';
  // Parsers disagree on whether a backslash can escape the pipe's own, so a space keeps the two apart.
  const content = table ? line.replaceAll('\\|', '\\ |').replaceAll('|', '\\|') : line;
  const fence = '`'.repeat(longestBacktickRun(content) + 1);
  const padding = content.startsWith('`') || content.endsWith('`') ? ' ' : '';
  return `${fence}${padding}${content}${padding}${fence}`;
}

/** A folded section. The summary is plain text; the body is Markdown that is already safe. */
export function details(summary: string, body: string): string {
  const text = summary.replace(/\s+/g, ' ').replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `<details>\n<summary>${text.replace(/(?<!\w)@[\w/-]+/g, '<code>$&</code>')}</summary>\n\n${body}\n\n</details>`;
}
