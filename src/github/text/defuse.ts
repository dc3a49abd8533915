const KEYWORD = String.raw`(?<![a-z\d])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[\s:]*`;
const REFERENCE = String.raw`(?:[\w.-]{1,100}/[\w.-]{1,100})?#\d|GH-\d|https?://\S{1,300}?/(?:issues|pull)/\d`;
const CLOSING = new RegExp(`${KEYWORD}(?=${REFERENCE})`, 'gi');

const RUNNER_COMMANDS =
  'add-mask|add-matcher|add-path|debug|echo|endgroup|error|group|notice|remove-matcher|save-state|set-env|set-output|stop-commands|warning';
const RUNNER_COMMAND = new RegExp(
  String.raw`^((?:[^\S\r\n\u2028\u2029]|\x85)*):(?=:(?:${RUNNER_COMMANDS})(?:::| ))`,
  'gim',
);

/**
 * Turns "closes #3" into "closes issue #3", which links and closes nothing. `before` is the text that leads up to
 * this one, where the keyword may stand.
 */
export function defuseClosing(text: string, before = ''): string {
  const defused = (before + text).replace(CLOSING, (keyword, at: number) => {
    if (at + keyword.length < before.length) return keyword;
    return `${keyword}${/\s$/.test(keyword) ? '' : ' '}issue `;
  });
  return defused.slice(before.length);
}

/** A runner obeys `::command::` at the start of a printed line, and `##[command]` anywhere in it. */
export const defuseRunnerCommands = (text: string): string =>
  text.replace(RUNNER_COMMAND, '$1: ').replaceAll('##[', '## [');
