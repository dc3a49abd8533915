import type { RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import type { Proof } from '../../contract/proof.ts';
import { parseBlocks } from '../../github/text/parse.ts';
import { safeMarkdown } from '../../github/text/safe.ts';
import { visibleText } from '../../github/text/visible.ts';
import { hostedOf, type Run } from '../run.ts';

const MAX_TEMPLATE_LENGTH = 12_000;
const FOLDERS = ['.github/', '', 'docs/'];
const TEMPLATE_FILE = /^pull_request_template(?:\.(?:md|markdown|txt))?$/i;

/** The template that GitHub would offer a person: the repository's own, or else that of the owner's `.github`. */
export async function readTemplate(run: Run): Promise<string | undefined> {
  const { mirror, defaultHead } = hostedOf(run);
  const own = await mirror.files(defaultHead);
  const path = FOLDERS.map((folder) =>
    own.paths.find((path) => path.startsWith(folder) && TEMPLATE_FILE.test(path.slice(folder.length))),
  ).find(Boolean);
  let text = path && (await own.read(path));
  const shared = run.layers.find(({ parent }) => parent?.endsWith('/.github'))?.files;
  for (const folder of FOLDERS) {
    text ??=
      (await shared?.read(`${folder}pull_request_template.md`)) ??
      (await shared?.read(`${folder}PULL_REQUEST_TEMPLATE.md`));
  }
  return text?.slice(0, MAX_TEMPLATE_LENGTH).trim() || undefined;
}

interface Section {
  /** Empty above the first heading. */
  heading: string;
  prose: string[];
  checklists: string[];
}

const isChecklist = (block: RootContent): boolean =>
  block.type === 'list' && block.children.some(({ checked }) => typeof checked === 'boolean');

function sectionsOf(markdown: string): Section[] {
  let section: Section = { heading: '', prose: [], checklists: [] };
  const sections = [section];
  const blocks = parseBlocks(markdown)?.children;
  if (!blocks) section.prose.push(markdown);
  for (const block of blocks ?? []) {
    const text = markdown.slice(block.position?.start.offset, block.position?.end.offset);
    if (block.type === 'heading' || /^\*\*[^*\n]+\*\*:?$/.test(text)) {
      section = { heading: text, prose: [], checklists: [] };
      sections.push(section);
    } else {
      section[isChecklist(block) ? 'checklists' : 'prose'].push(text);
    }
  }
  return sections;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
const nameOf = ({ heading }: Section): string => wordsOf(heading).join(' ');
const asksForDescription = ({ heading, checklists }: Section): boolean =>
  checklists.length === 0 && /descri|summary|overview|what|change|purpose/i.test(heading);

/**
 * Puts a summary, as safe Markdown, under the template's headings. Whatever the model wrote, every heading and
 * checklist of the template stays, and what it put under no such heading goes where the template asks for a description.
 */
export function fillTemplate(template: string | undefined, summary: string): string {
  if (!template) return summary;
  const form = sectionsOf(safeMarkdown(visibleText(template)));
  const home = form.find(asksForDescription) ?? form[0];
  const answers = Map.groupBy(
    sectionsOf(summary),
    (answer) => form.find((section) => answer.heading && nameOf(section) === nameOf(answer)) ?? home,
  );
  return form
    .flatMap((section) => {
      const answered = (answers.get(section) ?? []).flatMap((answer) => [
        ...(answer.heading && nameOf(answer) !== nameOf(section) ? [answer.heading] : []),
        ...answer.prose,
        ...(section.checklists.length > 0 ? [] : answer.checklists),
      ]);
      return [section.heading, ...(answered.length > 0 ? answered : section.prose), ...section.checklists];
    })
    .filter(Boolean)
    .join('\n\n');
}

export interface Box {
  label: string;
  ticked: boolean;
  /** Of the character between the brackets. */
  offset: number;
}

export function boxesIn(markdown: string): Box[] {
  const boxes: Box[] = [];
  visit(parseBlocks(markdown) ?? { type: 'root', children: [] }, 'listItem', ({ checked, position, children }) => {
    if (typeof checked !== 'boolean') return;
    const offset = markdown.indexOf('[', position?.start.offset) + 1;
    const end = children[0]?.position?.end.offset;
    boxes.push({ label: wordsOf(markdown.slice(offset + 2, end)).join(' '), ticked: checked, offset });
  });
  return boxes;
}

export function withTicks(markdown: string, isTicked: (box: Box) => boolean): string {
  const characters = markdown.split('');
  for (const box of boxesIn(markdown)) characters[box.offset] = isTicked(box) ? 'x' : ' ';
  return characters.join('');
}

const ADDS_TESTS = /\b(?:add|added|include|included|includes|wrote|written|cover|covered|covers)\b/;
const TESTS_PASS = /\b(?:pass|passes|passed|passing)\b/;
/** A label with any other word, such as "docs" or "not", claims something that the proof did not see. */
const KNOWN_WORDS = new Set(
  wordsOf(`
    I we ve have has been are is a the my this that to for with by and or if where when as all new existing unit regression
    automated test tests suite add added include included includes wrote written updated cover covered covers prove
    effective works fix bug feature features change changes code pass passes passed passing locally still applicable
    appropriate necessary needed relevant`),
);

/** Whether the proof shows what a checkbox claims. It can show only that tests were added, and that the tests pass. */
export function isEarned({ label }: Box, proof: Proof | undefined): boolean {
  if (!proof || !/\btests?\b/.test(label) || !wordsOf(label).every((word) => KNOWN_WORDS.has(word))) return false;
  const [adds, passes] = [ADDS_TESTS.test(label), TESTS_PASS.test(label)];
  const results = proof.steps.filter(({ stage }) => stage === 'after' || stage === 'check');
  const ranSuite = results.some(({ stage, command }) => stage === 'check' && /test|spec|tox|nox/.test(command));
  const allPass = proof.verdict !== 'unproven' && ranSuite && results.every(({ result }) => result === 'passed');
  return (adds || passes) && (!adds || proof.verdict === 'proven') && (!passes || allPass);
}
