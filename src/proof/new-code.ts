// What a change does to the source: which names it brings, and how to spoil what it wrote.
import type { TestResult } from '../ecosystems/reports/types.ts';
import type { SyntaxNode } from '../ecosystems/syntax.ts';
import type { Project } from '../ecosystems/types.ts';
import type { Replacement } from '../git/write.ts';
import type { Change } from './change.ts';
import { tokensOf } from './guard/assertion.ts';
import { isFunction, readTestFile, type TestFile } from './guard/test-file.ts';
import { type Splice, splice } from './splice.ts';

export interface NewCode {
  /** The names that the changed source brings: of functions, parameters, files and anything else. */
  newNames: ReadonlySet<string>;
  /** Words that it uses more often than it did. */
  gainedNames: ReadonlySet<string>;
  /** Functions that exist at both ends, with another body. */
  editedFunctions: ReadonlySet<string>;
  /** Ways of spoiling the new code, which a test of it should notice. */
  mutants: Replacement[][];
}

export const wordsIn = (text: string): string[] => text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];

const keyOf = (node: SyntaxNode | undefined) => tokensOf(node?.leaves() ?? []).join(' ');

const nameOf = (func: SyntaxNode) =>
  (func.child('name') ?? func.parent?.child('name') ?? func.parent?.child('key') ?? func.parent?.child('left'))
    ?.leaves()
    .at(-1)?.text ?? '';

/** A file's nodes without its inline tests. */
function codeOf({ root, testCode }: TestFile): SyntaxNode[] {
  const ofTests = new Set(testCode.flatMap((node) => node.nodes()));
  return root.nodes().filter((node) => !ofTests.has(node));
}

export async function readNewCode(project: Project, change: Change): Promise<NewCode> {
  const sources = change.files.filter(({ path }) => project.roleOf(path) === 'source');
  const sideOf = async (files: { path: string; text: string | undefined }[]) => {
    const words: string[][] = [];
    const parsed: { file: TestFile; code: SyntaxNode[] }[] = [];
    for (const { path, text } of files) {
      if (text === undefined) continue;
      const file = await readTestFile(project, path, text, { inline: true });
      const withoutTests = splice(
        text,
        (file?.testCode ?? []).map(({ start, end }) => ({ start, end, text: '' })),
      );
      words.push(wordsIn(`${path} ${withoutTests}`));
      if (file) parsed.push({ file, code: codeOf(file) });
    }
    return { words: Map.groupBy(words.flat(), (word) => word), parsed };
  };
  const old = await sideOf(sources.map(({ oldPath, oldText }) => ({ path: oldPath, text: oldText })));
  const now = await sideOf(sources.map(({ path, newText }) => ({ path, text: newText })));

  const oldFunctions = old.parsed.flatMap(({ code }) => code.filter(isFunction));
  const oldNames = new Set(oldFunctions.map(nameOf).filter(Boolean));
  // What was only moved or renamed is not new.
  const oldBodies = new Set(oldFunctions.map((func) => keyOf(func.child('body'))));
  const oldDefinitions = new Set(oldFunctions.map((func) => `${nameOf(func)} ${keyOf(func.child('body'))}`));
  const oldStatements = new Set(old.parsed.flatMap(({ file }) => file.root.children.map(keyOf)));
  const isNew = (node: SyntaxNode) => isFunction(node) && !oldBodies.has(keyOf(node.child('body')));

  const mutantOf = (spoil: (file: TestFile, code: SyntaxNode[]) => Splice[]) =>
    now.parsed.flatMap(({ file, code }) => {
      const splices = spoil(file, code);
      return splices.length > 0 ? { path: file.path, content: splice(file.root.source, splices) } : [];
    });
  const functionMutants = ([0, 1] as const).map((kind) =>
    mutantOf(({ syntax }, code) =>
      code.filter(isNew).flatMap((func) => putFirst(func, syntax.mutations(func)?.[kind])),
    ),
  );
  const constantMutant = mutantOf(({ root, syntax }, code) => {
    const statements = new Set(root.children.filter((node) => !oldStatements.has(keyOf(node))));
    const isInNewData = (node: SyntaxNode) => {
      const around = node.ancestors();
      return (
        around.some((outer) => statements.has(outer)) &&
        !around.some((outer) => isFunction(outer) || syntax.isImport(outer))
      );
    };
    return code
      .filter((node) => node.children.length === 0 && node.field !== 'source' && isInNewData(node))
      .flatMap(otherValue);
  });

  const count = (side: typeof old, word: string) => side.words.get(word)?.length ?? 0;
  const gained = [...now.words.keys()].filter((word) => count(now, word) > count(old, word));
  const edited = now.parsed
    .flatMap(({ code }) => code.filter(isFunction))
    .filter(
      (func) => oldNames.has(nameOf(func)) && !oldDefinitions.has(`${nameOf(func)} ${keyOf(func.child('body'))}`),
    );
  const declaredIn = ({ parsed }: typeof old) =>
    new Set(
      parsed.flatMap(({ code }) =>
        code.flatMap((node) => {
          if (node.type.includes('class') && node.child('name')) return `${node.child('name')?.text} `;
          const parameters = isFunction(node) ? ['', ...wordsIn(node.child('parameters')?.text ?? '')] : [];
          return parameters.map((parameter) => `${parameter} ${nameOf(node)}`.trim());
        }),
      ),
    );
  // A word can be new as a name, though a comment or a local variable had it before.
  const declared = [...declaredIn(now).difference(declaredIn(old))].map((name) => name.split(' ')[0] ?? '');
  return {
    newNames: new Set([...gained.filter((word) => count(old, word) === 0), ...declared.filter(Boolean)]),
    gainedNames: new Set(gained),
    editedFunctions: new Set(edited.map(nameOf)),
    mutants: [...functionMutants, constantMutant].filter((mutant) => mutant.length > 0),
  };
}

function putFirst(func: SyntaxNode, statement: string | undefined): Splice[] {
  const body = func.child('body');
  if (!body || !statement || /^(lambda|closure|func_literal)/.test(func.type)) return [];
  const { start, end, text, source } = body;
  if (func.type === 'arrow_function' && body.type !== 'statement_block')
    return [{ start, end, text: `{ ${statement} }` }];
  if (text.startsWith('{')) return [{ start: start + 1, end: start + 1, text: ` ${statement}` }];
  const indent = source.slice(source.lastIndexOf('\n', start) + 1, start);
  return [{ start, end: start, text: `${statement}${indent.trim() ? '; ' : `\n${indent}`}` }];
}

function otherValue({ text, start, end }: SyntaxNode): Splice[] {
  const opposites: Record<string, string> = { true: 'false', false: 'true', True: 'False', False: 'True' };
  if (Object.hasOwn(opposites, text)) return [{ start, end, text: opposites[text] ?? text }];
  if (/^\d+(\.\d+)?$/.test(text))
    return [{ start, end, text: text.replace(/\d$/, (digit) => (digit === '1' ? '2' : '1')) }];
  return /^(["'])[^"']+\1$/.test(text) && !text.includes('use strict')
    ? [{ start: start + 1, end: start + 1, text: 'x' }]
    : [];
}

/** In a language that looks names up as it runs, a test can load and then fail only because a name is new. */
export function lacksANewName(
  project: Project,
  { newNames }: NewCode,
  { file = '', message = '' }: TestResult,
): boolean {
  return newNames.has(project.testSyntax(file)?.missingName?.exec(message)?.[1] ?? '');
}
