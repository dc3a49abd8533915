import type { GuardFinding } from '../../contract/proof.ts';
import type { Project } from '../../ecosystems/types.ts';
import type { ChangedFile } from '../change.ts';
import { quoted } from '../wording.ts';
import type { Assertion } from './assertion.ts';
import { isWeaker } from './strength.ts';
import { findSuccessors } from './successors.ts';
import { literalsOf, readTestFile, type TestCase, type TestFile } from './test-file.ts';

export interface TestComparison {
  findings: GuardFinding[];
  /** Tests that were there before, and now expect other values no less strictly. */
  rewritten: { path: string; line?: number }[];
  /** False only when the change is known to add neither a test nor an assertion. */
  addsTests: boolean;
  oldFiles: TestFile[];
  newFiles: TestFile[];
  /** What each old test became. */
  successors: ReadonlyMap<TestCase, TestCase>;
  /** The tests at the head that no old one became. */
  added: ReadonlySet<TestCase>;
}

const MAX_CANDIDATES = 50;
const ENCLOSING =
  /^(if|with|try|for|for_in|enhanced_for|while|binary|ternary|closure|lambda)_(statement|expression)$|^arrow_function$|^func_literal$/;

/** Compares all changed files at once, so that what moves between them is not missed. */
export async function compareTests(project: Project, files: readonly ChangedFile[]): Promise<TestComparison> {
  const [oldFiles, newFiles]: [TestFile[], TestFile[]] = [[], []];
  for (const { oldPath, oldText, path, newText } of files) {
    oldFiles.push(...(await testsIn(project, oldPath, oldText)));
    newFiles.push(...(await testsIn(project, path, newText)));
  }
  const renames = new Map(files.map(({ oldPath, path }) => [oldPath, path]));
  const newPathOf = (path: string) => renames.get(path) ?? path;
  const [oldTests, newTests] = [oldFiles.flatMap(({ tests }) => tests), newFiles.flatMap(({ tests }) => tests)];
  const successors = findSuccessors(oldTests, newTests, newPathOf);
  const newFileAt = new Map(newFiles.map((file) => [file.outside.path, file]));
  for (const { outside } of oldFiles) {
    const successor = newFileAt.get(newPathOf(outside.path))?.outside;
    if (successor) successors.set(outside, successor);
  }

  const [oldCases, newCases] = [oldFiles.flatMap(casesOf), newFiles.flatMap(casesOf)];
  const ledger = new Ledger(newCases);
  const lostHere = new Map(oldCases.map((old) => [old, ledger.strike(old.assertions, successors.get(old))]));
  const findings: GuardFinding[] = [];
  const rewritten: TestComparison['rewritten'] = [];
  for (const file of oldFiles) {
    const now = newFileAt.get(newPathOf(file.outside.path));
    const isTabled = tableFinder(file, now, ledger);
    for (const old of casesOf(file)) {
      const successor = successors.get(old);
      const lost = ledger.strikeAnywhere(lostHere.get(old) ?? [], !successor && old.name !== undefined);
      if (successor) {
        const edits = judgeEdits(old, successor, lost, ledger.left(successor), isTabled);
        findings.push(...edits.findings);
        if (edits.rewrittenAt) rewritten.push({ path: successor.path, line: edits.rewrittenAt });
      } else if (isDeleted(old, lost, isTabled) && (old.name !== undefined || isOnlyAScript(project, file))) {
        const what = old.name === undefined ? 'The test file' : `The test ${quoted(old.name)}`;
        const detail = `${what} was deleted or commented out.`;
        findings.push({ rule: 'deleted-test', path: old.path, test: old.name, detail });
      }
    }
  }
  findings.push(...findNewSkips(oldCases, newFiles, successors), ...findUnreadDeletions(project, files));

  for (const { path, before, after } of files) {
    const isData = project.roleOf(path) === 'support' && !project.testSyntax(path) && !project.isManifest(path);
    if (isData && before && after && before.id !== after.id) rewritten.push({ path });
  }

  const inherited = new Set(successors.values());
  const added = new Set(newTests.filter((test) => !inherited.has(test)));
  const count = (cases: TestCase[]) => cases.reduce((sum, { assertions }) => sum + assertions.length, 0);
  const values = (cases: TestCase[]) => cases.reduce((sum, test) => sum + literalsOf(test).length, 0);
  const addsTests =
    added.size > 0 ||
    count(newCases) > count(oldCases) ||
    values(newCases) > values(oldCases) ||
    rewritten.length > 0 ||
    files.some(({ path, after }) => after && project.roleOf(path) === 'test' && !project.testSyntax(path));
  return { findings, rewritten, addsTests, oldFiles, newFiles, successors, added };
}

const casesOf = ({ tests, outside }: TestFile) => [...tests, outside];

async function testsIn(project: Project, path: string, text: string | undefined): Promise<TestFile[]> {
  const role = project.roleOf(path);
  const inline = role !== 'test' && role !== 'support';
  if (text === undefined || (inline && !project.testSyntax(path)?.isTestOnly)) return [];
  const file = await readTestFile(project, path, text, { inline });
  if (!file || file.testCode.length === 0) return [];
  // No runner runs a helper, so a test that moves into one is gone. Its own assertions still count.
  return [role === 'support' ? { ...file, tests: [] } : file];
}

/** The assertions at the head that no old one has claimed yet. */
class Ledger {
  readonly #unclaimed = new Map<string, Map<Assertion, TestCase>>();

  constructor(cases: readonly TestCase[]) {
    for (const test of cases) {
      for (const assertion of test.assertions) {
        this.#unclaimed.set(assertion.key, (this.#unclaimed.get(assertion.key) ?? new Map()).set(assertion, test));
      }
    }
  }

  /** Claims these assertions in `test`, and gives those that are not there. */
  strike(assertions: readonly Assertion[], test: TestCase | undefined): Assertion[] {
    const here = Map.groupBy(test?.assertions ?? [], ({ key }) => key);
    return assertions.filter(({ key }) => {
      const twin = here.get(key)?.pop();
      return !twin || !this.#unclaimed.get(key)?.delete(twin);
    });
  }

  strikeAnywhere(assertions: readonly Assertion[], onlyInTests: boolean): Assertion[] {
    return assertions.filter(({ key }) => {
      const twins = this.#unclaimed.get(key);
      const [twin] = twins?.entries().find(([, test]) => !onlyInTests || test.name !== undefined) ?? [];
      return !twin || !twins?.delete(twin);
    });
  }

  left(test: TestCase): Assertion[] {
    return test.assertions.filter((assertion) => this.#unclaimed.get(assertion.key)?.has(assertion));
  }
}

type IsTabled = (assertion: Assertion) => boolean;

/** An assertion lives on in a table or a helper when its values are still there, and a new one takes variables. */
function tableFinder(old: TestFile, now: TestFile | undefined, ledger: Ledger): IsTabled {
  const general = now
    ? casesOf(now).flatMap((test) => ledger.left(test).filter(({ literals }) => literals.length < 2))
    : [];
  const valuesIn = (file: TestFile) =>
    casesOf(file)
      .map((test) => rowOf(literalsOf(test)))
      .join('');
  let values: string[] | undefined;
  return (assertion) => {
    if (!now || assertion.literals.length < 2 || general.every((other) => isWeaker(other, assertion))) return false;
    values ??= [old, now].map(valuesIn);
    // A row ends with the expected value, which some assertions name first.
    const [first = '', ...rest] = assertion.literals;
    const rows = [...new Set([rowOf(assertion.literals), rowOf([...rest, first])])];
    const [was = 0, is = 0] = values.map((text) => rows.reduce((sum, row) => sum + text.split(row).length - 1, 0));
    return is >= was && is > 0;
  };
}

/** A table may hold a whole row in one string, as JUnit's `@CsvSource` does. */
function rowOf(literals: readonly string[]): string {
  const cells = literals.flatMap((literal) => literal.replace(/["']/g, '').split(/[,|\n]/));
  return `\0${cells.map((cell) => cell.trim()).join('\0')}\0`;
}

const isDeleted = (old: TestCase, lost: readonly Assertion[], isTabled: IsTabled) =>
  old.assertions.length === 0 || !lost.every(isTabled);

const isOnlyAScript = (project: Project, { tests, outside }: TestFile) =>
  tests.length === 0 && outside.assertions.length > 0 && project.roleOf(outside.path) === 'test';

function judgeEdits(old: TestCase, now: TestCase, lost: readonly Assertion[], added: Assertion[], isTabled: IsTabled) {
  const findings: GuardFinding[] = [];
  const loosened = (line: number, detail: string) =>
    findings.push({ rule: 'loosened-test', path: now.path, line, test: now.name, detail });
  const take = (fits: (assertion: Assertion) => boolean) => {
    const index = added.slice(0, MAX_CANDIDATES).findIndex(fits);
    return index < 0 ? undefined : added.splice(index, 1)[0];
  };
  const edited = lost.filter((assertion) => !isTabled(assertion));
  // An assertion on the same thing is the replacement, however strict another new one may be.
  const replacements = edited.map((was) => {
    const sameSubject = (is: Assertion) => is.subjects[0] !== undefined && is.subjects[0] === was.subjects[0];
    return take((is) => sameSubject(is) && !isWeaker(is, was)) ?? take(sameSubject);
  });
  let rewrittenAt: number | undefined;
  for (const [index, was] of edited.entries()) {
    const is = replacements[index] ?? take((other) => !isWeaker(other, was)) ?? take(() => true);
    if (!is) loosened(now.node.line, `The assertion ${quoted(was.text)} was removed.`);
    else if (isWeaker(is, was)) loosened(is.line, describeWeakening(was, is));
    else if (expectsOtherwise(was, is)) rewrittenAt ??= is.line;
  }
  // An assertion that gains a condition, a loop or a handler around it may no longer be reached.
  const depthOf = ({ node }: Assertion) => node.ancestors().filter(({ type }) => ENCLOSING.test(type)).length;
  const depths = Map.groupBy(old.assertions, ({ key }) => key);
  rewrittenAt ??= now.assertions.find((is) => depths.get(is.key)?.every((was) => depthOf(was) < depthOf(is)))?.line;
  const kept = Map.groupBy(literalsOf(now), (literal) => literal);
  const moved = old.assertions.length > now.assertions.length;
  if (!moved && literalsOf(old).some((literal) => !kept.get(literal)?.pop())) rewrittenAt ??= now.node.line;
  return { findings, rewrittenAt: findings.length === 0 ? rewrittenAt : undefined };
}

const describeWeakening = (was: Assertion, is: Assertion) =>
  was.text === is.text
    ? `The code around ${quoted(is.text)} now keeps it from failing.`
    : `${quoted(was.text)} became the weaker ${quoted(is.text)}.`;

/** Neither holds when the assertion only follows a rename of the code under test. */
const expectsOtherwise = (was: Assertion, is: Assertion) =>
  was.literals.join() !== is.literals.join() || was.subjects.some((subject) => is.subjects.includes(subject));

function findNewSkips(oldCases: TestCase[], newFiles: TestFile[], successors: Map<TestCase, TestCase>): GuardFinding[] {
  const predecessors = new Map([...successors].map(([old, now]) => [now, old]));
  const oldWide = Map.groupBy(
    oldCases.flatMap(({ skips }) => skips.filter(({ wide }) => wide)),
    ({ text }) => text,
  );
  return newFiles.flatMap((file) => {
    const holdsOldTests = file.tests.some((test) => predecessors.has(test));
    return casesOf(file).flatMap((test) => {
      const old = predecessors.get(test);
      const known = Map.groupBy(old?.skips ?? [], ({ kind, conditional }) => `${kind} ${conditional}`);
      const subject = test.name === undefined ? 'Tests are' : `The test ${quoted(test.name)} is`;
      return (
        test.skips
          .filter(({ kind, conditional }) => !known.get(`${kind} ${conditional}`)?.pop())
          .filter(({ wide, text }) => !(wide && !old && oldWide.get(text)?.pop()))
          // A new test that needs a platform or a service takes nothing away.
          .filter(({ conditional, wide }) => !conditional || (wide ? holdsOldTests : old !== undefined))
          .map(({ line, text, kind }): GuardFinding => {
            const effect = /^(?:only|fit|fdescribe)$/.test(kind) ? 'Other tests are shut out' : `${subject} skipped`;
            return {
              rule: 'skipped-test',
              path: test.path,
              line,
              test: test.name,
              detail: `${effect} by ${quoted(text)}.`,
            };
          })
      );
    });
  });
}

/** Of a test in a language that we cannot read, we can still tell that it is gone. */
function findUnreadDeletions(project: Project, files: readonly ChangedFile[]): GuardFinding[] {
  return files
    .filter(({ before, oldPath }) => before && project.roleOf(oldPath) === 'test' && !project.testSyntax(oldPath))
    .filter(({ after, path }) => !after || project.roleOf(path) !== 'test')
    .map(({ oldPath }) => ({ rule: 'deleted-test', path: oldPath, detail: 'The test file was deleted.' }));
}
