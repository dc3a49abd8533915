const TOKEN =
  /#[^\n]*|;;|&&|\|\||\d*[<>]&[\d-]?|&>|[\n;&|()]|(?:"(?:\\.|[^"\\])*"|'[^']*'|`[^`]*`|\\.|[^\s;&|()"'`\\<>]|[<>](?!&))+/gs;
const CLOSERS: Readonly<Record<string, string>> = {
  if: 'fi',
  case: 'esac',
  for: 'done',
  while: 'done',
  until: 'done',
  '{': '}',
};
const BEFORE_COMMAND = /^([\n;&|()!{]|;;|&&|\|\||then|else|elif|do|if|while|until)$/;

/**
 * Cuts a shell script into what could run one after another under `set -e`. A loop, a condition and a list with `||`
 * stay whole, and so does a script with a here-document.
 */
export function statementsOf(script: string, { splitLists = true } = {}): string[] {
  if (/<<-?\s*['"]?\w/.test(script)) return [script.trim()];
  const text = script.replace(/[ \t]*\\\n\s*/g, ' ');
  const statements: string[] = [];
  const open: string[] = [];
  let [start, previous, hasOr] = [0, '\n', false];
  let ands: number[] = [];

  function cut(end: number, next: number) {
    const joints = hasOr || !splitLists ? [] : ands;
    const starts = [start, ...joints.map((index) => index + 2)];
    statements.push(...starts.map((from, index) => text.slice(from, joints[index] ?? end).trim()));
    [start, ands, hasOr] = [next, [], false];
  }

  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const continues = /^(&&|\|\|?)$/.test(previous);
    const atCommand = BEFORE_COMMAND.test(previous);
    if (token === '(') open.push(')');
    else if (atCommand && Object.hasOwn(CLOSERS, token)) open.push(CLOSERS[token] ?? '');
    else if (token === open.at(-1) && (atCommand || token === ')')) open.pop();
    else if (open.length === 0 && !continues) {
      if (token === '&&') ands.push(index);
      else if (token === '||') hasOr = true;
      else if (token === '&') cut(index + 1, index + 1);
      else if (/^[\n;#]/.test(token)) cut(index, index + token.length);
    }
    if (!(continues && /^[\n#]/.test(token))) previous = token;
  }
  cut(text.length, text.length);
  return statements.filter(Boolean);
}
