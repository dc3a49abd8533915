import { readFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/contract/errors.ts';
import { ensureBubblewrap } from '../../src/sandbox/bubblewrap/install.ts';
import { startFailure } from '../../src/sandbox/bubblewrap/program.ts';
import { pickCpus } from '../../src/sandbox/limits.ts';
import { probeSandbox } from '../../src/sandbox/probe.ts';
import { tempFolder } from '../support/folders.ts';
import { machineWith, programs, testSandbox } from './support.ts';

const KERNEL = { appArmorRestricts: false, userNamespacesOff: false, inContainer: false };
const REFUSAL = 'bwrap: setting up uid map: Permission denied';

test('the probe breaches each cap and finds that it holds', async () => {
  const { isolation, caps } = await probeSandbox(machineWith());
  expect(isolation).toMatch(/^bubblewrap \d+\.\d+/);
  expect(caps.filter(({ holds }) => holds).map(({ name }) => name)).toEqual([
    'time',
    'memory',
    'processes',
    'tmp',
    'output',
    'disk',
    'cpu',
  ]);
});

test('on a shared machine, commands give way to the host, and after a breach of the disk they can make room', async () => {
  const machine = { ...machineWith(), share: { diskBytes: 8 * 2 ** 20, cpus: pickCpus(1) } };
  const files = { 'there-before': Buffer.alloc(16 * 2 ** 20) };
  const { sandbox, sh } = await testSandbox({ machine, files });
  expect(await sh('sleep 0.1; nice; nproc')).toBe(`${Math.min(19, getPriority() + 5)}\n1`);
  const write = (path) => `head -c ${2 ** 22} /dev/zero >> ${path}; sleep 0.3`;
  expect(await sh(`${write('some')}; ln some same; sleep 0.5; echo within`)).toBe('within');
  expect(await sandbox.run({ cmd: `for i in $(seq 100); do ${write('~/more')}; done` })).toMatchObject({
    ending: 'out-of-disk',
  });
  expect(await sh('sleep 0.5; rm ~/more; echo freed')).toBe('freed');
});

test('the probe reports what an old bubblewrap lacks', async () => {
  const old = `[ "$1" = --version ] && echo bubblewrap 0.6.1 && exit\nPATH='${process.env.PATH}' exec bwrap "$@"`;
  const { overlay, caps } = await probeSandbox(
    machineWith({ PATH: `${programs({ bwrap: old })}:${process.env.PATH}` }),
  );
  expect(overlay).toBe(false);
  expect(caps.filter(({ holds }) => !holds)).toMatchObject([{ name: 'tmp' }]);
});

test('a sandbox that cannot start says why', async () => {
  const opening = (PATH) => testSandbox({ machine: machineWith({ PATH }) });
  await expect(opening(tempFolder())).rejects.toThrow('apt-get install bubblewrap');
  const refused = opening(programs({ bwrap: `[ "$1" = --version ] && exit; echo '${REFUSAL}' >&2; exit 1` }));
  await expect(refused).rejects.toThrow(UserError);
  await expect(refused).rejects.toThrow(REFUSAL);
  await expect(testSandbox({ workspace: { hostPath: '/no/such/folder' } })).rejects.toThrow('does not exist');
});

test.each([
  ['appArmorRestricts', 'apparmor_parser'],
  ['userNamespacesOff', 'max_user_namespaces'],
  ['inContainer', 'seccomp=unconfined'],
])('%s gets its own remedy', (fact, remedy) => {
  expect(startFailure(REFUSAL, '/usr/bin/bwrap', { ...KERNEL, [fact]: true }).message).toContain(remedy);
});

describe('ensureBubblewrap, with a stand-in for sudo', () => {
  async function callsOn(RUNNER_ENVIRONMENT, scripts, kernel = KERNEL) {
    const log = join(tempFolder({ log: '' }), 'log');
    const PATH = programs({ ...scripts, sudo: `echo "$2 $3 $(/bin/cat)" >> ${log}\n${scripts.sudo ?? ''}` });
    await ensureBubblewrap({ env: { PATH, RUNNER_ENVIRONMENT }, hiddenPaths: [] }, () => {}, kernel);
    return readFileSync(log, 'utf8').trim();
  }
  const restricted = { ...KERNEL, appArmorRestricts: true };

  test('leaves alone a self-hosted runner, and one where bubblewrap works', async () => {
    expect(await callsOn('self-hosted', {}, restricted)).toBe('');
    expect(await callsOn('github-hosted', { bwrap: '' }, restricted)).toBe('');
  });

  test('installs it, updating the package lists only when it must', async () => {
    expect(await callsOn('github-hosted', {})).toBe('apt-get install');
    const stale = '[ "$3" = update ] && : > "$0.fresh"; [ -e "$0.fresh" ]';
    expect(await callsOn('github-hosted', { sudo: stale })).toMatch(/install\s+apt-get update\s+apt-get install$/);
    await expect(callsOn('github-hosted', { sudo: 'echo no mirror >&2; exit 1' })).rejects.toThrow('no mirror');
  });

  test('loads a profile where AppArmor is in the way', async () => {
    expect(await callsOn('github-hosted', { bwrap: 'exit 1' }, restricted)).toMatch(
      /^apparmor_parser .*bwrap".*userns/,
    );
  });
});
