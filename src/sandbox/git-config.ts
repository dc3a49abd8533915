export type ConfigEntry = readonly [key: string, value: string];

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** The text of a git configuration file. */
export function configText(entries: readonly ConfigEntry[]): string {
  const sections = entries.map(([key, value]) => {
    const [section, ...rest] = key.split('.');
    const name = rest.pop();
    return `[${section}${rest.length > 0 ? ` ${quoted(rest.join('.'))}` : ''}]\n\t${name} = ${quoted(value)}\n`;
  });
  return sections.join('');
}
