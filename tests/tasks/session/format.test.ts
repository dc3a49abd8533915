import { expect, test } from 'vitest';
import { configuredFormatCommands, detectFormatCommands } from '../../../src/ecosystems/format.ts';
import { formatChange } from '../../../src/tasks/session/format.ts';
import { treeOf } from '../../ecosystems/support.ts';
import { lacks } from '../../fixtures/ecosystems.ts';
import { tempRepository } from '../../support/folders.ts';
import { changeOf, shell, testCheckout } from '../../workspace/support.ts';

async function formatted(files, settings, edit) {
  const { workspace } = await testCheckout(tempRepository(files), { settings });
  await shell(workspace.sandbox, edit);
  const notices = [];
  const told = await formatChange(await workspace.captureTree(), {
    workspace,
    testbed: await workspace.testbed(),
    format: settings.format,
    emit: (_type, { text }) => notices.push(text),
    signal: new AbortController().signal,
  });
  return { workspace, told, notices, read: (paths) => shell(workspace.sandbox, `cat ${paths}`) };
}

test("`format` commands change the model's files and no others, and one that fails is named", async () => {
  const { workspace, told, notices, read } = await formatted(
    { 'mine.txt': 'old\n', 'other.txt': 'other\n', 'gone.txt': '' },
    { format: ['sed -i s/new/NEW/ "{files}"', 'echo x > other.txt; touch litter', 'exit 3'] },
    "echo new >> mine.txt; echo new > '-a b.txt'; rm gone.txt; mkdir fixtures; echo new > fixtures/as-is",
  );
  expect(await read("mine.txt './-a b.txt' other.txt fixtures/as-is")).toBe('old\nNEW\nNEW\nother\nnew');
  expect(await changeOf(workspace)).toEqual([
    'added -a b.txt',
    'added fixtures/as-is',
    'deleted gone.txt',
    'modified mine.txt',
  ]);
  expect(told).toContain('`-a b.txt`, `mine.txt`');
  expect(notices).toContain('The `format` command `exit 3` failed.');
});

test.skipIf(lacks('gofmt'))('a detected formatter leaves alone a file that it had not kept formatted', async () => {
  const { read, notices } = await formatted(
    { 'go.mod': 'module a\n', 'tidy.go': 'package a\n\nvar a = 1\n', 'untidy.go': 'package a\n\nvar b=1\n' },
    { setup: [] },
    "echo 'var c=2' >> tidy.go; echo 'var d=2' >> untidy.go; echo 'package   a' > new.go",
  );
  expect((await read('tidy.go untidy.go new.go')).split(/\n+/)).toEqual([
    ...['package a', 'var a = 1', 'var c = 2'],
    ...['package a', 'var b=1', 'var d=2'],
    'package a',
  ]);
  expect(notices).toEqual([]);
});

test('each file goes to the nearest formatter that takes its kind', async () => {
  const tree = treeOf({
    'package.json': { devDependencies: { prettier: '3' } },
    'web/package.json': { devDependencies: { '@biomejs/biome': '2' } },
    'api/pyproject.toml': '[tool.ruff.format]',
    'old/pyproject.toml': '[tool.black]',
    'lint/pyproject.toml': '[tool.ruff.lint]',
    'core/Cargo.toml': '',
  });
  const paths = ['a.ts', 'web/b.ts', 'web/c.md', 'api/d.py', 'old/e.py', 'lint/f.py', 'core/src/lib.rs', 'logo.png'];
  const commands = (await detectFormatCommands(tree, paths)).map(
    ({ folder, command }) => `${folder}: ${command.replace(/ --\S+/g, '')}`,
  );
  expect(commands).toEqual([
    'web: biome format b.ts',
    'old: black e.py',
    'core: cargo fmt',
    'api: ruff format d.py',
    ': prettier a.ts web/c.md',
  ]);
  expect(configuredFormatCommands(['black {files}', 'gofmt -w {files}'], ['a.py', 'b.json'])).toEqual([
    { folder: '', command: 'black a.py' },
  ]);
});
