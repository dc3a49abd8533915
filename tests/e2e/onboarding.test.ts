import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { isPlaceholder, OWN_ADDRESS, parseAddress, replaceAddress } from '../../src/onboarding/address.ts';
import { call, say } from '../fakes/model.ts';
import { machineEnv } from '../fakes/runner.ts';
import { CALCULATOR } from '../fixtures/calculator.ts';
import { DIST, PROJECT_ROOT } from '../support/dist.ts';
import { git, tempFolder, tempRepository, writeFiles } from '../support/folders.ts';
import { pullwright, startWorld, testModel } from './rig.ts';

const example = (name) => readFileSync(join(PROJECT_ROOT, `examples/${name}.yml`), 'utf8');
const exampleAt = (name, address = 'acme/pullwright@v1') =>
  replaceAddress(example(name), OWN_ADDRESS.repository, parseAddress(address));
const workflow = (head) => `${head}\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps: [{ run: make }]\n`;
const COMMANDS = '.github/workflows/pullwright.yml';
const SETTINGS = '.github/agent.yml';

describe('init', () => {
  test('writes the examples with the real names of CI, and replaces only workflows, only when asked', async () => {
    const cwd = tempRepository({
      'src/index.js': '',
      '.github/dependabot.yml': '',
      '.renovaterc.json': '{}',
      'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
      '.github/workflows/a.yml': workflow('name: "C++, $& more: [fast]"\non: [push, pull_request]'),
      '.github/workflows/b.yaml': workflow('on: pull_request'),
      '.github/workflows/publish.yml': workflow('name: Publish\non: { push: { tags: ["v*"] } }'),
    });
    const read = (path) => readFileSync(join(cwd, path), 'utf8');
    git(cwd, 'remote', 'add', 'origin', 'https://me:hunter2@github.com/acme/widgets.git');

    const first = await pullwright(['init', '--with', 'review', '--with', 'verify,chore'], { cwd: join(cwd, 'src') });
    expect(first.exitCode).toBe(0);
    expect(read(COMMANDS)).toBe(example('commands'));
    expect(read('.github/workflows/pullwright-verify.yml')).toBe(example('verify'));
    expect(parse(read('.github/workflows/pullwright-ci.yml')).on.workflow_run.workflows).toEqual([
      'C\\+\\+, $& more: \\[fast\\]',
      '.github/workflows/b.yaml',
    ]);
    expect(parse(read(SETTINGS))).toEqual({ review: { auto: 'all' } });
    expect(read(SETTINGS)).toMatch(/# checks:\n# +- npm (run )?test/);
    expect(first.stdout).toContain('OPENAI_API_KEY at https://github.com/acme/widgets/settings/secrets/actions');
    expect(first.stdout).toContain('set `ci.bots` to ["dependabot[bot]","renovate[bot]"]');
    expect(first.stdout).not.toContain('hunter2');
    await execa('actionlint', { cwd });

    const mine = { [COMMANDS]: `${example('commands')}# mine\n`, [SETTINGS]: 'model: mine\n' };
    writeFiles(cwd, mine);
    const second = await pullwright(['init'], { cwd });
    expect(second.stdout).toMatch(/^kept +\S+pullwright.yml .*--force.*\nunchanged +\S+pullwright-ci.yml/m);
    expect([read(COMMANDS), read(SETTINGS)]).toEqual(Object.values(mine));

    await pullwright(['init', '--force', '--action', 'me/pullwright@main'], { cwd });
    expect(read(COMMANDS)).toBe(exampleAt('commands', 'me/pullwright@main'));
    expect(read(SETTINGS)).toBe('model: mine\n');
  });

  test.runIf(isPlaceholder(OWN_ADDRESS.repository))(
    'writes a placeholder that doctor flags and --action fills in',
    async () => {
      const cwd = tempRepository(CALCULATOR);
      const read = (path) => readFileSync(join(cwd, path), 'utf8');
      const doctor = async () => (await pullwright(['doctor', '--quick'], { cwd })).stdout;
      expect((await pullwright(['init'], { cwd })).stdout).toMatch(/1\. .* placeholder YOUR_GITHUB_ORG.*init --action/);
      expect(await doctor()).toMatch(/^✗ workflow .*still has the placeholder/m);

      writeFiles(cwd, { [COMMANDS]: `${read(COMMANDS)}# mine\n` });
      const { stdout } = await pullwright(['init', '--action', 'me/pullwright@main'], { cwd });
      expect(stdout).toMatch(/^filled +\S+pullwright.yml/m);
      expect(read(COMMANDS)).toMatch(/steps:\n +- uses: me\/pullwright@main .*# mine\n$/s);
      expect(await doctor()).toMatch(/^✓ workflow/m);

      await pullwright(['init', '--with', 'verify'], { cwd });
      expect(read('.github/workflows/pullwright-verify.yml')).toContain('uses: me/pullwright@main');
    },
  );

  test("takes another project's address out of all that version 1.0.0 wrote, and can watch CI outside Actions", async () => {
    const mine = '.github/workflows/mine.yml';
    const schema = '# yaml-language-server: $schema=https://raw.githubusercontent.com';
    const cwd = tempRepository({
      [mine]: exampleAt('review', 'pullwright/pullwright@v1'),
      [SETTINGS]: `${schema}/pullwright/pullwright/v1/agent.schema.json\nmodel: mine\n`,
    });
    const read = (path) => readFileSync(join(cwd, path), 'utf8');
    await pullwright(['init', '--action', 'me/agent@main', '--with', 'ci'], { cwd });
    expect(read(mine)).toBe(exampleAt('review', 'me/agent@main'));
    expect(read(SETTINGS)).toBe(`${schema}/me/agent/main/agent.schema.json\nmodel: mine\n`);
    expect(Object.keys(parse(read('.github/workflows/pullwright-ci.yml')).on)).toEqual(['check_run', 'status']);
  });

  test('names the repository that it was installed from, if that is on the same server', async () => {
    async function addressFrom(folder) {
      cpSync(DIST, join(folder, 'dist'), { recursive: true });
      writeFiles(folder, { 'package.json': '{"type": "module"}' });
      const cwd = tempRepository();
      await execa(process.execPath, [join(folder, 'dist/cli.js'), 'init'], {
        cwd,
        env: machineEnv(),
        extendEnv: false,
      });
      const [uses, settings] = [COMMANDS, SETTINGS].map((path) => readFileSync(join(cwd, path), 'utf8'));
      return [/- uses: (\S+)/.exec(uses)[1], /\$schema=(\S+)/.exec(settings)?.[1]];
    }
    const clone = tempRepository({ 'README.md': '' });
    const commit = git(clone, 'rev-parse', 'HEAD');
    const expected = [
      `me/pullwright@${commit}`,
      `https://raw.githubusercontent.com/me/pullwright/${commit}/agent.schema.json`,
    ];
    git(clone, 'remote', 'add', 'origin', 'git@github.com:me/pullwright.git');
    expect(await addressFrom(clone)).toEqual(expected);

    // Inside someone's project, that project's own remote says nothing.
    const installed = join(clone, 'node_modules/pullwright');
    expect((await addressFrom(installed))[0]).toBe(`${OWN_ADDRESS.repository}@v1`);
    const packages = {
      'node_modules/pullwright': { resolved: `git+ssh://git@github.com/me/pullwright.git#${commit}` },
    };
    writeFiles(clone, { 'node_modules/.package-lock.json': JSON.stringify({ packages }) });
    expect(await addressFrom(installed)).toEqual(expected);

    git(clone, 'remote', 'set-url', 'origin', 'https://git.example.com/me/pullwright.git');
    expect((await addressFrom(clone))[0]).toBe(`${OWN_ADDRESS.repository}@v1`);
  });

  test('adds no second workflow or settings file, and writes through no link', async () => {
    const cwd = tempRepository({ '.github/workflows/agent.yml': example('app-token'), '.github/agent.yaml': '' });
    const outside = join(tempFolder(), 'outside');
    symlinkSync(outside, join(cwd, '.github/workflows/pullwright-chore.yml'));
    const { stdout } = await pullwright(['init', '--force', '--with', 'chore'], { cwd });
    expect(stdout).toContain('Found no CI workflow');
    expect(readdirSync(join(cwd, '.github'), { recursive: true }).sort()).toEqual([
      'agent.yaml',
      'workflows',
      'workflows/agent.yml',
      'workflows/pullwright-chore.yml',
    ]);
    expect(existsSync(outside)).toBe(false);
  });

  test.each([
    [[], tempFolder, 'is not in a git repository'],
    [['--action', 'pullwright'], tempRepository, 'Write it as OWNER/REPO@REF'],
    [['--action', 'pullwright/pullwright@v1'], tempRepository, "is another project's"],
    [['--with', 'everything'], tempRepository, '--with takes verify, review, chore'],
  ])('refuses %j before it writes', async (args, makeFolder, message) => {
    const cwd = makeFolder();
    expect(await pullwright(['init', ...args], { cwd })).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(message),
    });
    expect(existsSync(join(cwd, '.github'))).toBe(false);
  });
});

describe('doctor', () => {
  async function clonedWorld({ files, script }) {
    const all = { ...CALCULATOR, [COMMANDS]: exampleAt('commands'), ...files };
    const world = await startWorld({ files: all, script });
    const cwd = tempRepository(all);
    git(cwd, 'remote', 'add', 'origin', world.repo.cloneUrl);
    return { ...world, cwd };
  }
  const ADMIN = { administration: 'read', contents: 'write', issues: 'write', pull_requests: 'write', checks: 'read' };

  test('passes a repository that is ready, having run its setup and checks and written nothing', async () => {
    const { cli, cwd, github } = await clonedWorld({
      script: [call('ready', {})],
      files: {
        '.nvmrc': `${process.versions.node.split('.')[0]}\n`,
        [SETTINGS]: 'setup: touch installed\nchecks: [test -f installed, node --test]\n',
      },
    });
    const GITHUB_TOKEN = github.createToken({ login: 'maintainer', permissions: { ...ADMIN, actions: 'write' } });
    const { stdout, exitCode } = await cli(['doctor'], { cwd, env: { GITHUB_TOKEN } });

    const passed = [...stdout.matchAll(/^✓ (.{14})/gm)].map(([, topic]) => topic.trim());
    expect(passed, stdout).toEqual([
      ...['Node.js', 'git', 'sandbox', 'time cap', 'memory cap', 'processes cap', 'tmp cap', 'output cap'],
      ...['disk cap', 'cpu cap'],
      ...['settings', 'workflow', 'token', 'Actions', 'model', 'setup', 'node'],
      ...['recipe', 'recipe', 'recipe', 'check', 'check'],
    ]);
    expect(stdout).toContain('setup: touch installed  (from the settings)');
    expect(stdout).toMatch(/\nNothing failed\.$/);
    expect(exitCode).toBe(0);
    expect(git(cwd, 'status', '--porcelain')).toBe('');
    expect(github.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('names every fault with its remedy in one pass', async () => {
    const { cli, cwd, github, repo } = await clonedWorld({
      files: {
        '.nvmrc': '16\n',
        [SETTINGS]: "checks: ['echo the sums differ; exit 3', node --test]\npullRequests: {branchPrefix: bots/}\n",
      },
    });
    writeFiles(cwd, { '.github/workflows/new.yml': exampleAt('chore').replace('contents: write', 'contents: read') });
    repo.settings.actionsMayOpenPulls = false;
    const GITHUB_TOKEN = github.createToken({ login: 'maintainer', permissions: { ...ADMIN, contents: 'read' } });
    const { stdout, exitCode } = await cli(['doctor'], { cwd, env: { GITHUB_TOKEN, OPENAI_API_KEY: 'sk-wrong-key' } });

    for (const finding of [
      /✗ workflow .*new.yml gives its token too few.*\n +→ Add `contents: write`/,
      /✗ workflow .*pullwright.yml expects our branches to start with "agent".*\n +→ Write 'bots'/,
      /! workflow .*new.yml is not on the default branch/,
      /✗ token +It lacks `contents: write`, `actions: write` on acme\/widgets.\n +→ Grant/,
      /✗ Actions .*\n +→ Tick "Allow GitHub Actions to create.* at http.*\/acme\/widgets\/settings\/actions/,
      /✗ model .*rejected the API key. Set OPENAI_API_KEY/,
      /! node +.nvmrc asks for 16, and the sandbox has 2\d.*\n +→ .*actions\/setup-node/,
      /✗ check .*exited with code 3.\n +the sums differ\n +→ .*\n✓ check +node --test/,
      /Not ready: 6 failures; 2 warnings\.$/,
    ]) {
      expect(stdout).toMatch(finding);
    }
    expect(stdout).not.toContain('sk-wrong-key');
    expect(exitCode).toBe(1);
  });

  test('says what it could not look at, and tries settings that are not committed', async () => {
    const cwd = tempRepository(CALCULATOR);
    writeFiles(cwd, { [SETTINGS]: 'model: home-made\nsetup: no-such-installer\n' });
    const { stdout } = await pullwright(['doctor'], { cwd, model: await testModel([say('Hello.')]) });
    expect(stdout).toMatch(/^! workflow .*\n +→ Run `pullwright init`.*\n- GitHub /m);
    expect(stdout).toMatch(/^✗ model +home-made answered, but did not call a tool.*\n.*\n! price /m);
    expect(stdout).toMatch(/^✗ setup .*no-such-installer.*A program is missing/m);
  });

  test('goes on without git, the sandbox or a repository', async () => {
    const { stdout, exitCode } = await pullwright(['doctor'], { cwd: tempFolder(), env: { PATH: tempFolder() } });
    expect(stdout).toMatch(
      /^✗ git .*\n +→ Install git 2.38.*\n✗ sandbox .*apt-get install bubblewrap.*\n✗ repository/m,
    );
    expect(stdout).toMatch(/^- model .*\n +→ Set OPENAI_API_KEY/m);
    expect(exitCode).toBe(1);
  });

  test('runs nothing on settings that it cannot read', async () => {
    const { stdout } = await pullwright(['doctor'], { cwd: tempRepository({ [SETTINGS]: '\nchekcs: x' }) });
    expect(stdout).toMatch(/^✗ settings .*line 2: .*Did you mean "checks"\?/m);
    expect(stdout).toMatch(/^- setup +Setup and the checks did not run/m);
  });
});
