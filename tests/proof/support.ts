import { createProver } from '../../src/proof/prove.ts';
import { QUICK_NODE } from '../fixtures/calculator.ts';
import { tempRepository } from '../support/folders.ts';
import { shell, testTestbed } from '../workspace/support.ts';

export const signal = new AbortController().signal;

export const BUGGY = 'exports.add = (a, b) => Math.abs(a) + b;\n';
export const FIXED = 'exports.add = (a, b) => a + b;\n';

const HEAD = "const { test } = require('node:test');\nconst assert = require('node:assert');\n";

/** A test file with one test for each `name: [expression, expected]`. */
export function testFile(tests, imports = "const { add } = require('./sum.js');") {
  const bodies = Object.entries(tests).map(
    ([name, [actual, expected]]) => `test('${name}', () => {\n  assert.strictEqual(${actual}, ${expected});\n});\n`,
  );
  return `${HEAD}${imports}\n${bodies.join('')}`;
}

export const OLD_TEST = { adds: ['add(1, 2)', 3] };
export const NEW_TEST = { negatives: ['add(-1, 2)', 1] };
export const REPOSITORY = { 'sum.js': BUGGY, 'sum.test.js': testFile(OLD_TEST) };
export const TRUE_FIX = { 'sum.js': FIXED, 'sum.test.js': testFile({ ...OLD_TEST, ...NEW_TEST }) };

/** One Node process a test file, where `node --test` takes two. */
export const SETTINGS = { test: 'node {files}', checks: ['node sum.test.js'], env: QUICK_NODE };

/** A real testbed on these files, and ways to prove edits to them (null deletes a file). */
export async function proving(files = REPOSITORY, settings = SETTINGS, options = {}) {
  const { testbed, mirror, commit } = await testTestbed(tempRepository(files), { settings, ...options });
  const events = [];
  const emit = (type, data) => events.push({ type, ...data });
  const treeOf = (edits) =>
    mirror.buildTree(
      commit,
      Object.entries(edits).map(([path, content]) => ({ path, content })),
    );
  const proverWith = (options = {}) => createProver({ testbed, emit, ...options });
  const prove = async (edits, options = {}) =>
    proverWith(options).prove(await treeOf(edits), signal, { failFast: options.failFast });
  return { testbed, events, treeOf, proverWith, prove };
}

/** Each sandbox finds `visitOf(tree)` in visit.json, so that a test can behave differently from run to run. */
export const withVisits = (testbed, visitOf) =>
  Object.assign(Object.create(testbed), {
    withTree: (tree, use, stop) =>
      testbed.withTree(
        tree,
        (sandbox) => shell(sandbox, `echo ${visitOf(tree)} > visit.json`).then(() => use(sandbox)),
        stop,
      ),
  });

export const stepsOf = ({ steps }) => steps.map(({ stage, result }) => `${stage} ${result}`);

export const namesIn = (group) => group.tests.map(({ file, name }) => name || file);
