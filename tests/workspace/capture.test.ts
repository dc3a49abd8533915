import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitFiles, git, tempFolder, tempRepository } from '../support/folders.ts';
import { changeOf, shell, testCheckout } from './support.ts';

test('captures what git itself would, and reports each changed file once', async () => {
  const repository = tempRepository({
    'a.txt': 'a\n',
    'b.txt': 'b\n',
    'run.sh': 'x\n',
    file: 'f\n',
    'folder/x': 'x\n',
    gone: 'g',
  });
  const { workspace, mirror, commit } = await testCheckout(repository);
  const { sandbox } = workspace;
  expect(sandbox.root).toBe('/workspace');
  expect(await workspace.captureTree()).toBe(await mirror.treeOf(commit));
  expect(await workspace.takeFileChanges()).toEqual([]);

  await shell(sandbox, 'echo A > a.txt; rm gone; echo n > "né w[1].txt"; touch b.txt');
  expect(await workspace.takeFileChanges()).toEqual([
    { path: 'né w[1].txt', change: 'added' },
    { path: 'a.txt', change: 'modified' },
    { path: 'gone', change: 'deleted' },
  ]);
  expect(await workspace.takeFileChanges()).toEqual([]);

  await shell(
    sandbox,
    "mv b.txt a.txt; chmod +x run.sh; rm -r file folder; mkdir file; echo y > file/y; ln -s file folder; echo > $'\\xff\\n'",
  );
  expect(await workspace.takeFileChanges()).toContainEqual({ path: 'file/y', change: 'added' });
  expect(await workspace.takeFileChanges()).toEqual([]);
  expect(await workspace.captureTree()).toBe(await shell(sandbox, 'git add -A; git write-tree'));
});

test("nothing done to the clone's .git changes the capture, runs on the host or reaches the mirror", async () => {
  const canary = join(tempFolder(), 'ran');
  const folder = tempFolder();
  const { workspace, mirror } = await testCheckout(tempRepository({ 'a.txt': 'a\n', 'b.txt': 'b\n' }), { folder });
  const { sandbox } = workspace;
  await shell(
    sandbox,
    `git switch -qc side; echo A > a.txt; git commit -qam one; echo stashed > b.txt; git stash -q; echo n > new.txt
     git update-index --assume-unchanged a.txt; echo new.txt > .git/info/exclude
     for hook in pre-commit post-index-change reference-transaction; do
       printf '#!/bin/sh\\ntouch ${canary}\\n' > .git/hooks/$hook; chmod +x .git/hooks/$hook
     done
     echo '* filter=planted' > .git/info/attributes
     for scope in --local --global; do
       git config $scope core.fsmonitor 'touch ${canary}'; git config $scope filter.planted.clean 'touch ${canary}; echo forged'
     done
     git init -q nested; echo x > nested/x`,
  );
  const tree = await workspace.captureTree();
  expect(await changeOf(workspace)).toEqual(['modified a.txt', 'added new.txt']);
  expect(String(await mirror.readBlob(`${tree}:a.txt`))).toBe('A\n');
  await workspace.takeFileChanges();

  expect((await sandbox.run({ cmd: `ls ${mirror.git.path} || touch ${mirror.git.path}/planted` })).code).not.toBe(0);
  const packs = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.pack'));
  expect(packs.map((path) => statSync(join(folder, path)).nlink)).toEqual([1, 1, 1]);

  await shell(sandbox, 'rm -rf .git');
  expect(await workspace.captureTree()).toBe(tree);
  await workspace.close();
  expect(existsSync(canary)).toBe(false);
  expect(readdirSync(folder)).toEqual([]);
});

test('keeps line endings and byte order marks, whatever the attributes say', async () => {
  const repository = tempRepository({
    'dos[1].txt': '\ufeffone\r\ntwo\r\n',
    'kept.txt': 'k\r\n',
    'go.bat': 'one\ntwo\n',
  });
  git(repository, 'update-index', '--assume-unchanged', 'kept.txt', 'dos[1].txt');
  commitFiles(repository, { '.gitattributes': '*.txt text\n*.bat text eol=crlf\n' });
  const { workspace, mirror } = await testCheckout(repository);
  expect(await shell(workspace.sandbox, 'head -1 go.bat | wc -c')).toBe('5');
  await shell(workspace.sandbox, 'sed -i s/two/2/ dos* go.bat; touch kept.txt');
  const tree = await workspace.captureTree();
  expect(await changeOf(workspace)).toEqual(['modified dos[1].txt', 'modified go.bat']);
  expect(String(await mirror.readBlob(`${tree}:dos[1].txt`))).toBe('\ufeffone\r\n2\r\n');
  expect(String(await mirror.readBlob(`${tree}:go.bat`))).toBe('one\n2\n');
});

test("leaves out setup's work, but for single files that the model then changed", async () => {
  const repository = tempRepository({ '.gitignore': '*.env\nout/\n', lock: '1\n', other: '1\n', 'src/a': 'a' });
  const setup = [
    'mkdir deps out; for f in deps/x out/x src/made.env made edited lock other; do echo setup >> $f; done',
  ];
  const { workspace } = await testCheckout(repository, { settings: { setup } });
  expect(await changeOf(workspace)).toEqual([]);
  await shell(
    workspace.sandbox,
    'rm .gitignore; mkdir node_modules; for f in deps/x deps/y node_modules/z edited lock; do echo model >> $f; done',
  );
  expect(await changeOf(workspace)).toEqual(['deleted .gitignore', 'added edited', 'modified lock']);
});

test('refuses a change that is too large or that git would not accept, and recovers', async () => {
  const { workspace } = await testCheckout(tempRepository({ a: 'a' }));
  await shell(workspace.sandbox, 'truncate -s 2G dump.bin');
  await expect(workspace.captureTree()).rejects.toThrow(/over 100 MB.*dump\.bin/);
  await shell(workspace.sandbox, 'rm dump.bin; printf \'[submodule "../x"]\\npath = x\\n\' > .gitmodules');
  await expect(workspace.captureTree()).rejects.toThrow(/gitmodulesName/);
  await shell(workspace.sandbox, 'mv .gitmodules b');
  expect(await changeOf(workspace)).toEqual(['added b']);
});

test('a merge is left in progress, and its resolution is captured with all that it brought in', async () => {
  const repository = tempRepository({ both: 'base\n', lock: '1\n', '.gitignore': 'forced\n' });
  git(repository, 'switch', '-qc', 'other');
  commitFiles(repository, { '.gitignore': null, forced: 'f' });
  commitFiles(repository, { both: 'theirs\n', lock: '2\n', made: 'theirs', '.gitignore': 'forced\n' });
  git(repository, 'switch', '-q', 'main');
  commitFiles(repository, { both: 'ours\n' });
  const settings = { setup: ['echo setup | tee -a lo?k > m"a"de'] };
  const { workspace, mirror } = await testCheckout(repository, { merge: 'other', branch: 'topic', settings });
  expect(workspace.conflicts).toEqual(['both']);
  expect(await shell(workspace.sandbox, 'git branch --show-current; git diff --name-only --diff-filter=U')).toBe(
    'topic\nboth',
  );
  await shell(workspace.sandbox, 'echo resolved > both');
  const files = await mirror.files(await workspace.captureTree());
  expect(await Promise.all(['both', 'lock', 'made', 'forced'].map(files.read))).toEqual([
    'resolved\n',
    '2\n',
    'theirs',
    'f',
  ]);
});

test('carries a file that was added by force, and names what no tree can hold', async () => {
  const repository = tempRepository({ '.gitignore': '*.local\nout/\nbuilt/\n', a: 'a' });
  const { workspace } = await testCheckout(repository, {
    settings: { setup: ['mkdir out; touch out/old; git init -q cloned'] },
  });
  await workspace.sandbox.writeFiles([{ path: 'patched.local', content: Buffer.from('x') }]);
  await shell(
    workspace.sandbox,
    `echo x | tee forced.local written.local out/new; git add -f forced.local out/new
     git init -q nested; touch nested/x; mkdir empty built; touch built/{1..20}`,
  );
  expect(await changeOf(workspace)).toEqual(['added forced.local']);
  const omissions = await workspace.omissions(await workspace.captureTree());
  expect(omissions.map(({ path, reason, deliberate }) => `${path} ${reason} ${deliberate}`).sort()).toEqual([
    'empty/ empty false',
    'nested/ repository true',
    'out/new ignored true',
    'patched.local ignored true',
    'written.local ignored false',
  ]);
});

test("puts back what a build or a test did, and keeps the model's work and the build's ignored files", async () => {
  const repository = tempRepository({ '.gitignore': 'cache/\n', source: 'old\n', 'dist/a': 'a\n', 'dist/b': 'b\n' });
  const { workspace } = await testCheckout(repository);
  await shell(workspace.sandbox, 'echo new | tee source dist/mine');
  const tree = await workspace.captureTree();
  const build =
    'rm -r dist; mkdir dist cache; echo built | tee dist/a source cache/x "re port"; git init -q made; : >.gitignore';
  const { result, restored } = await workspace.withoutLeftovers((sandbox) => shell(sandbox, build));
  expect(result).toBe('built');
  expect(restored).toEqual(expect.arrayContaining(['dist/a', 'dist/b', 'dist/mine', 'made/', 're port', 'source']));
  expect(await workspace.captureTree()).toBe(tree);
  expect(await shell(workspace.sandbox, 'cat source dist/* cache/x')).toBe('new\na\nb\nnew\nbuilt');
  expect(await workspace.omissions(tree)).toEqual([]);
});
