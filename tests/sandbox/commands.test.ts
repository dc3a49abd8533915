import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/sandbox/output.ts';
import { testSandbox } from './support.ts';

const MIB = 2 ** 20;
const PATIENTLY = { timeout: 20_000 };

/** How many of the host's processes have the word in their command line. */
function processesNamed(word) {
  const named = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').startsWith(word);
    } catch {
      return false;
    }
  };
  return readdirSync('/proc').filter(named).length;
}

const stragglers = (name) => `(exec -a ${name} sleep 300) &
  (setsid bash -c 'exec -a ${name} sleep 300' &)
  (env -i /bin/bash -c 'exec -a ${name} /bin/sleep 300' &)`;

async function printed(running, expected) {
  let text = '';
  const more = async () => {
    text += textOf(await running.takeOutput());
    return text;
  };
  await expect.poll(more, PATIENTLY).toContain(expected);
  return text;
}

describe.each(['bubblewrap', 'none'])('with isolation %s', (isolation) => {
  test('runs lines and programs', async () => {
    const { sandbox, sh } = await testSandbox({ isolation, env: { A: 'run', B: 'run' }, files: { 'sub/x': '' } });
    const result = await sandbox.run({ cmd: 'echo 1; echo 2 >&2; echo 3 >/dev/stdout; echo 4 >/dev/stderr; exit 7' });
    expect(result).toMatchObject({ code: 7, ending: 'exited', output: { head: '1\n2\n3\n4\n', tail: '', bytes: 8 } });
    expect(await sh(['printf', '%s|', 'a b', '$HOME'])).toBe('a b|$HOME|');
    expect(await sh('echo $A $B $PWD', { env: { B: 'own' }, workdir: 'sub' })).toBe(`run own ${sandbox.root}/sub`);
    expect(await sh('cat /dev/stdin', { stdin: 'fed' })).toBe('fed');
    expect(await sh('cat; echo ended')).toBe('ended');
    expect(await sh('[[ $PATH == $HOME/.local/bin:* ]] && ls -A ~ && echo empty')).toBe('empty');
    expect((await sandbox.run({ cmd: ['no-such-program'] })).code).toBe(127);
    expect(await sandbox.run({ cmd: 'kill -9 $$' })).toMatchObject({ code: null, ending: 'signalled' });
    await expect(sh(`echo ${'x'.repeat(3 * MIB)}`)).rejects.toThrow('too long');
    const many = await Promise.all(Array.from({ length: 40 }, (_, n) => sh(`echo ${n}`)));
    expect(many).toEqual(many.map((_, n) => `${n}`));
  });

  test('a background child outlives its command, and nothing outlives the sandbox', async () => {
    const { sandbox, sh } = await testSandbox({ isolation });
    const name = randomUUID();
    const first = await sandbox.run({
      cmd: `${stragglers(name)}\n(until [ -e go ]; do sleep 0.02; done; echo late) &`,
    });
    await sh('touch go');
    await expect.poll(() => sh(['cat', first.output.path]), PATIENTLY).toBe('late');
    await expect.poll(() => processesNamed(name), PATIENTLY).toBe(3);
    await sandbox.close();
    await expect.poll(() => processesNamed(name), PATIENTLY).toBe(0);
    await expect(sh('true')).rejects.toMatchObject({ code: 'CLOSED' });
  });

  test('a time limit or a cancel ends the command with all that it started', async () => {
    const { sandbox } = await testSandbox({ isolation });
    expect(await sandbox.run({ cmd: 'sleep 300', timeoutMs: 50 })).toMatchObject({ code: null, ending: 'timed-out' });

    const [name, cancel] = [randomUUID(), new AbortController()];
    const running = sandbox.run({ cmd: `echo so far; ${stragglers(name)}\nsleep 300`, signal: cancel.signal });
    await expect.poll(() => processesNamed(name), PATIENTLY).toBe(3);
    cancel.abort();
    expect(await running).toMatchObject({ ending: 'cancelled', output: { head: 'so far\n' } });
    await expect.poll(() => processesNamed(name), PATIENTLY).toBe(0);
    expect(await sandbox.run({ cmd: 'echo ran', signal: cancel.signal })).toMatchObject({ output: { bytes: 0 } });
  });

  test('a killed executor is replaced, and leaves no process behind', async () => {
    const { sandbox, sh } = await testSandbox({ isolation });
    const name = randomUUID();
    await sh(`echo kept > file; echo too > ~/file; (exec -a ${name} sleep 300) &`);
    await expect.poll(() => processesNamed(name), PATIENTLY).toBe(1);
    expect((await sandbox.run({ cmd: 'kill -9 $PPID; sleep 300' })).ending).toBe('sandbox-lost');
    expect(await sh('cat file ~/file')).toBe('kept\ntoo');
    await expect.poll(() => processesNamed(name), PATIENTLY).toBe(0);
  });
});

test('a started command takes input, with or without a terminal', async () => {
  const { sandbox } = await testSandbox();
  for (const [tty, kind] of [
    [true, 'terminal'],
    [false, 'pipe'],
  ]) {
    const cmd = '[ -t 0 ] && echo terminal || echo pipe; read word; echo "got $word"; read word; exit 3';
    const running = await sandbox.start({ cmd, tty });
    await printed(running, kind);
    await running.write('this\n');
    expect(await printed(running, 'got this')).not.toContain(kind);
    await running.write('\n');
    expect(await running.exited).toMatchObject({ code: 3 });
    await running.write('too late');
  }
});

test('Ctrl-C reaches a command in a terminal, and kill ends any', async () => {
  const { sandbox } = await testSandbox();
  const interrupted = await sandbox.start({ cmd: 'echo ready; read never', tty: true });
  await printed(interrupted, 'ready');
  await interrupted.write('\x03');
  expect((await interrupted.exited).code).toBe(130);

  const stubborn = await sandbox.start({ cmd: "trap '' TERM INT HUP; sleep 300", tty: true });
  await stubborn.kill();
  expect((await stubborn.exited).ending).toBe('cancelled');
});

test('a character split between two polls arrives whole', async () => {
  const { sandbox } = await testSandbox();
  const running = await sandbox.start({ cmd: String.raw`printf 'a\xe2\x82'; read; printf '\xac'` });
  expect(await printed(running, 'a')).toBe('a');
  await running.write('\n');
  await printed(running, '€');
});

test('long output keeps both ends, and its file is capped', async () => {
  const { sandbox, sh } = await testSandbox({ limits: { outputFileBytes: 2 * MIB, savedOutputBytes: 4 * MIB } });
  const { output } = await sandbox.run({ cmd: 'seq 3000000' });
  expect(output.bytes).toBe(22_888_896);
  expect(output.head).toMatch(/^1\n2\n/);
  expect(output.tail).toMatch(/\n2999999\n3000000\n$/);
  expect(output.head.length + output.tail.length).toBe(MIB);
  expect(textOf(output)).toContain(`left out; see ${output.path}]`);
  expect(await sh(`grep -cE '^(200000|1500000|3000000)$|not saved' ${output.path}`)).toBe('3');

  const later = await sandbox.run({ cmd: 'seq 3000000; exec >&- 2>&-; sleep 0.2' });
  expect(await sh(['ls', output.path])).toContain('No such file');
  expect(await sh(['tail', '-1', later.output.path])).toBe('3000000');
});

test('a frozen executor cannot hold off a time limit', async () => {
  const { sandbox, sh } = await testSandbox();
  const frozen = await sandbox.run({ cmd: 'sleep 0.1; kill -STOP $PPID; sleep 300', timeoutMs: 1000 });
  expect(frozen.ending).toBe('timed-out');
  expect(await sh('echo back')).toBe('back');
});

test('a breached cap spares other commands', async () => {
  const { sandbox } = await testSandbox({ limits: { processes: 10 } });
  const bystander = await sandbox.start({ cmd: 'read' });
  const greedy = await sandbox.run({ cmd: 'for i in {1..20}; do setsid sleep 300 & done; sleep 300' });
  expect(greedy.ending).toBe('too-many-processes');
  await bystander.write('\n');
  expect((await bystander.exited).code).toBe(0);
});
