// What the edits to test files amount to, for judging an old test that fails with the change.
import { diffArrays } from 'diff';
import { parse, type SyntaxNode } from '../ecosystems/syntax.ts';
import type { Replacement } from '../git/write.ts';
import type { Case } from './case.ts';
import type { ChangedFile } from './change.ts';
import { tokensOf } from './guard/assertion.ts';
import { similarity } from './guard/successors.ts';
import type { TestCase, TestFile } from './guard/test-file.ts';
import { splitLines } from './hunks.ts';
import { wordsIn } from './new-code.ts';
import { type Splice, splice } from './splice.ts';
import { belongsToTests, withInlineTestsOf } from './test-part.ts';

const LIST = /^(array|list|tuple|literal_value|array_expression|(element_value_)?array_initializer)$/;
const MEMBER =
  /^(pair|keyed_element|keyword_argument|field_(declaration|initializer|definition)|public_field_definition|method_(definition|declaration)|function_(definition|item)|decorated_definition)$/;
const ASSIGNMENT = /^(augmented_)?assignment(_expression|_statement)?$/;
/** Of their tokens, the share that a row and its edited form have in common. */
const SAME_ROW = 0.5;
const MAX_COMPARED_ROWS = 200;

const keyOf = (node: SyntaxNode) => tokensOf(node.leaves()).join(' ');
const isWithin = (node: SyntaxNode, outer: SyntaxNode) => node.start >= outer.start && node.end <= outer.end;

function oldFileOf({ guard, change }: Case, { path }: TestFile): TestFile | undefined {
  const oldPath = change.files.find((file) => file.path === path)?.oldPath;
  return guard.oldFiles.find((file) => file.path === oldPath);
}

/** Whether a test file's edits can alter what the tests of other files see. */
export function reachesOtherFiles(theCase: Case, now: TestFile): boolean {
  const old = oldFileOf(theCase, now);
  const isEffect = (node: SyntaxNode) => {
    const target = ASSIGNMENT.test(node.type) ? (node.child('left')?.text ?? '') : '';
    const isShared =
      node.type === 'assignment_statement' ? /^[A-Z]|\./.test(target) : /^(?!(self|this)\b)[\w$]+[.[(]/.test(target);
    return isShared || now.syntax.isGlobalEffect(node);
  };
  const effectsIn = (file?: TestFile) =>
    file?.testCode.flatMap((node) => node.nodes().filter(isEffect).map(keyOf)) ?? [];
  const known = new Set(effectsIn(old));
  if (effectsIn(now).some((effect) => !known.has(effect))) return true;
  // Other files may share its helpers. New ones they cannot be using yet.
  return old !== undefined && diffArrays(old.outside.tokens, now.outside.tokens).some(({ removed }) => removed);
}

/** A function that the change edits, and that a test called and its new form does not. */
export function droppedCall({ guard, newCode }: Case, old: TestCase | undefined): string | undefined {
  const now = old && guard.successors.get(old);
  return now && old.tokens.find((word) => newCode.editedFunctions.has(word) && !now.tokens.includes(word));
}

/**
 * The test part's files without what the change adds beside the old tests. An old test that then passes on the old code
 * accepts both behaviours, even where an addition made it fail or kept it from compiling.
 */
export async function withoutAdditions(theCase: Case): Promise<Replacement[]> {
  const { project, change, guard } = theCase;
  const replacements: Replacement[] = [];
  for (const file of change.files) {
    const { path, oldPath, oldText, newText } = file;
    if (newText === undefined) continue;
    const now = guard.newFiles.find((each) => each.path === path);
    if (!now) {
      const content = belongsToTests(project, path) ? await withoutNewRows(theCase, file) : undefined;
      if (content !== undefined) replacements.push({ path, content });
      continue;
    }
    const holdsOnlyNewTests =
      oldText === undefined && now.tests.length > 0 && now.tests.every((test) => guard.added.has(test));
    const tests = holdsOnlyNewTests ? undefined : splice(newText, additionsIn(theCase, now));
    if (belongsToTests(project, path)) replacements.push({ path, content: tests ?? null });
    else if (oldText !== undefined) {
      const content = await withInlineTestsOf(project, path, { source: oldText, tests });
      replacements.push({ path: oldPath, content: content ?? oldText });
    }
  }
  return replacements;
}

function additionsIn(theCase: Case, now: TestFile): Splice[] {
  const { guard, newCode } = theCase;
  const old = oldFileOf(theCase, now);
  const statementOf = (node: SyntaxNode) =>
    [node, ...node.ancestors()].find(({ parent }) => /^(\w*block|statement_list)$/.test(parent?.type ?? '')) ?? node;
  const aboutOtherCode = [...guard.successors]
    .filter(([was, is]) => is.path === now.path && was.name !== undefined)
    .flatMap(([was, is]) =>
      is.assertions.filter(({ key }) =>
        key.split(' ').some((word) => newCode.editedFunctions.has(word) && !was.tokens.includes(word)),
      ),
    );
  const cuts = [
    ...now.tests.filter((test) => guard.added.has(test)).map(({ node }) => node),
    ...aboutOtherCode.map(({ node }) => statementOf(node)),
  ];
  const assertions = [...now.tests, now.outside].flatMap((test) => test.assertions.map(({ node }) => node));
  const rows = old
    ? substituteRows(old.root, now.root).filter((row) => !assertions.some((node) => isWithin(row, node)))
    : [];

  // An import that only the additions used may name what is new, and Go refuses an unused one.
  const imports = now.root.nodes().filter((node) => now.syntax.isImport(node));
  const used = new Set(
    now.root
      .leaves()
      .filter((leaf) => ![...cuts, ...imports].some((node) => isWithin(leaf, node)))
      .map(({ text }) => text),
  );
  const known = new Set(
    old?.root
      .nodes()
      .filter((node) => now.syntax.isImport(node))
      .map(keyOf),
  );
  const unused = imports.filter(
    (node) =>
      old &&
      !known.has(keyOf(node)) &&
      !/\*|^_ /.test(node.text) &&
      !imports.some((inner) => inner !== node && isWithin(inner, node) && known.has(keyOf(inner))) &&
      !wordsIn(node.text).some(
        (word) => used.has(word) && !/^(const|require|import|from|use|as|static|super|crate)$/.test(word),
      ),
  );
  return [
    ...cuts.map(({ start, end }) => ({ start, end, text: now.syntax.emptyStatement ?? '' })),
    ...[...rows, ...unused].map(cutFromList),
  ];
}

/** Takes the comma along. */
function cutFromList(node: SyntaxNode): Splice {
  const siblings = node.parent?.children ?? [];
  const index = siblings.indexOf(node);
  const [before, after] = [siblings[index - 1], siblings[index + 1]];
  if (after?.text === ',') return { start: node.start, end: after.end, text: '' };
  return { start: before?.text === ',' ? before.start : node.start, end: node.end, text: '' };
}

/** The new rows of a table that also lost one. A row that was only edited is neither. */
function substitutes<Row>(oldRows: readonly Row[], newRows: readonly Row[], tokens: (row: Row) => string[]): Row[] {
  const missingFrom = (rows: readonly Row[], others: readonly Row[]) => {
    const keys = new Set(others.map((row) => tokens(row).join(' ')));
    return rows.filter((row) => !keys.has(tokens(row).join(' '))).slice(0, MAX_COMPARED_ROWS);
  };
  const novel = new Set(missingFrom(newRows, oldRows));
  if (novel.size === newRows.length) return [];
  const lost = missingFrom(oldRows, newRows).filter((row) => {
    const edited = novel.values().find((other) => isEditOf(tokens(row), tokens(other)));
    return edited === undefined || !novel.delete(edited);
  });
  return lost.length > 0 ? [...novel] : [];
}

/** Only the values count, since every row has the same keys and brackets. */
function isEditOf(old: readonly string[], now: readonly string[]): boolean {
  const values = (tokens: readonly string[]) =>
    tokens.filter((token, index) => /[\w"]/.test(token) && tokens[index + 1] !== ':');
  const [was, is] = [values(old), values(now)];
  // A row ends with what it expects, which may have grown from one value into many.
  const last = old.lastIndexOf(was.at(-1) ?? '');
  const hasGrown = old[last - 1] === ':' || /^[[{(]$/.test(now[last] ?? '');
  if (was.length > 1 && hasGrown && old.slice(0, last).every((token, index) => token === now[index])) return true;
  if (was.length !== is.length) return similarity(was, is) >= SAME_ROW;
  return was.filter((token, index) => token === is[index]).length >= was.length * SAME_ROW;
}

function substituteRows(old: SyntaxNode, now: SyntaxNode): SyntaxNode[] {
  const rowsIn = (root: SyntaxNode) =>
    root
      .nodes()
      .filter(
        (node) =>
          LIST.test(node.parent?.type ?? '') &&
          (node.children.length > 1 || node.children[0]?.children.length || node.text.includes(',')) &&
          node.text !== ',',
      );
  const tokens = (row: SyntaxNode) => (row.children.length > 0 ? tokensOf(row.leaves()) : wordsAndNumbers(row.text));
  return substitutes(rowsIn(old), rowsIn(now), tokens);
}

const wordsAndNumbers = (text: string): string[] => text.match(/-?[\w.]+|:/g) ?? [];

/** JSON is read as the JavaScript expression that it is. */
async function parseJson({ project }: Case, path: string, text: string) {
  const syntax = path.endsWith('.json') ? project.testSyntax('data.js') : undefined;
  return syntax && parse(syntax, 'data.js', `(${text})`);
}

async function withoutNewRows(theCase: Case, { path, oldText, newText }: ChangedFile): Promise<string | undefined> {
  if (oldText === undefined || newText === undefined) return undefined;
  const [old, now] = [await parseJson(theCase, path, oldText), await parseJson(theCase, path, newText)];
  if (old && now) return splice(now.source, substituteRows(old, now).map(cutFromList)).slice(1, -1);
  const lines = splitLines(newText);
  const cuts = new Set(substitutes(splitLines(oldText), lines, wordsAndNumbers));
  return lines.filter((line) => !cuts.has(line)).join('');
}

/** Whether all that changed for a test is that its fakes and data gained members which the new code uses. */
export async function onlyGainsFakes(theCase: Case, path: string, old: TestCase | undefined): Promise<boolean> {
  const { project, change, guard, newCode } = theCase;
  let gains = 0;
  const isUnchanged = (was: SyntaxNode, is: SyntaxNode, skipped: (node: SyntaxNode) => boolean) => {
    const oldMembers = new Set(
      was
        .nodes()
        .filter(({ type }) => MEMBER.test(type))
        .map(keyOf),
    );
    const oldWords = new Set(wordsIn(was.source));
    const nameOf = (node: SyntaxNode) => {
      const named =
        node.child('definition') ??
        node.child('declarator') ??
        node.children.find((child) => child.child('name')) ??
        node;
      return (
        wordsIn(
          (node.child('name') ?? node.child('key') ?? node.child('field') ?? named.child('name') ?? node.children[0])
            ?.text ?? '',
        )[0] ?? ''
      );
    };
    const isGain = (node: SyntaxNode) =>
      MEMBER.test(node.type) &&
      // A function of the file's own could stand in for the one under test.
      (node.parent?.parent !== undefined || node.type === 'method_declaration') &&
      newCode.gainedNames.has(nameOf(node)) &&
      !newCode.editedFunctions.has(nameOf(node)) &&
      !oldMembers.has(keyOf(node));
    const isNewHelper = (node: SyntaxNode) =>
      node.parent === is && !is.parent && /declaration|definition|_item/.test(node.type) && !oldWords.has(nameOf(node));
    const rest = (node: SyntaxNode, isNew: boolean): SyntaxNode[] => {
      if (isNew && isGain(node)) gains++;
      if (skipped(node) || (isNew && (isGain(node) || isNewHelper(node)))) return [];
      return node.children.length === 0 ? [node] : node.children.flatMap((child) => rest(child, isNew));
    };
    return `${tokensOf(rest(was, false))}` === `${tokensOf(rest(is, true))}`;
  };

  const now = old && guard.successors.get(old);
  if (old && !(now && isUnchanged(old.node, now.node, () => false))) return false;
  for (const file of change.files.filter((each) => each.path === path || project.roleOf(each.path) === 'support')) {
    const is = guard.newFiles.find((each) => each.path === file.path);
    const was = is && oldFileOf(theCase, is);
    if (was && is) {
      const tests = new Set([...was.tests, ...is.tests].map(({ node }) => node));
      const isTestCode = (node: SyntaxNode) =>
        [...was.testCode, ...is.testCode].some(
          (code) => code.source === node.source && (isWithin(node, code) || isWithin(code, node)),
        );
      if (!isUnchanged(was.root, is.root, (node) => tests.has(node) || is.syntax.isImport(node) || !isTestCode(node)))
        return false;
    } else if (is || file.before) {
      const [oldData, newData] = await Promise.all(
        [file.oldText, file.newText].map((text) => text && parseJson(theCase, file.path, text)),
      );
      if (!oldData || !newData || !isUnchanged(oldData, newData, () => false)) return false;
    }
  }
  return gains > 0;
}
