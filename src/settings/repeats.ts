// Teams keep the same guidance in one file for each agent. The model should pay for it once.

const HEADING = /^#{1,6} /;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** Headings and paragraphs, each with the blank lines after it. Code and lists stay with the words that lead to them. */
function passagesOf(text: string): string[] {
  const passages: string[] = [];
  let fence: string | undefined;
  let previous = '';
  let afterGap = false;
  for (const line of text.split(/^/m)) {
    const marks = FENCE.exec(line)?.[1];
    const isBlank = line.trim() === '';
    const continues = !afterGap || marks || /^\s/.test(line) || previous.endsWith(':');
    const starts = !fence && !isBlank && (HEADING.test(line) || HEADING.test(previous) || !continues);
    passages.push(starts ? line : (passages.pop() ?? '') + line);
    if (!fence) fence = marks;
    else if (marks?.startsWith(fence)) fence = undefined;
    afterGap = isBlank;
    if (!isBlank) previous = line.trimEnd();
  }
  return passages;
}

const keyOf = (passage: string) => passage.replace(/\s+/g, ' ').trim();
const levelOf = (passage: string) => HEADING.exec(passage)?.[0].length;

/** Leaves out what `said` holds, and each heading that loses all of its text. Adds the rest to `said`. */
export function withoutRepeats(text: string, said: Set<string>): string {
  const passages = passagesOf(text);
  const isNew = (passage: string) => !said.has(keyOf(passage));
  const kept = passages.filter((passage, index) => {
    const level = levelOf(passage);
    if (!level) return isNew(passage);
    const texts: string[] = [];
    for (let next = index + 1; next < passages.length; next++) {
      const inner = passages[next] ?? '';
      if ((levelOf(inner) ?? Number.POSITIVE_INFINITY) <= level) break;
      if (!levelOf(inner)) texts.push(inner);
    }
    return texts.length === 0 ? isNew(passage) : texts.some(isNew);
  });
  for (const passage of passages) said.add(keyOf(passage));
  return kept.join('').trim();
}
