// Each trial gives one contender a fresh repository and a script, and checks that the work was really done.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { get_encoding } from 'tiktoken';
import { call, extendsPrevious, faults, lastToolOutput, promptText, say, startModel } from '../../tests/fakes/model.ts';

const TASK = 'Run the commands.';
const DONE = 'All of it has run.';
const DEFAULT_TURN_LIMIT = 100;
const encoding = get_encoding('o200k_base');

const shell = (cmd, more) => call('exec_command', { cmd, ...more });

async function withPlace(contender, script, use) {
  const root = await mkdtemp(join(tmpdir(), 'pullwright-trial-'));
  const model = await startModel(script);
  const place = { cwd: join(root, 'work'), home: join(root, 'home'), tmp: join(root, 'tmp'), url: model.url };
  try {
    await Promise.all([place.cwd, place.home, place.tmp].map((folder) => mkdir(folder)));
    await writeFile(join(place.cwd, 'notes.txt'), 'Nothing yet.\n');
    const commit = 'git init -q && git add . && git -c user.name=bench -c user.email=bench@localhost commit -qm Start';
    await execa('sh', ['-c', commit], { cwd: place.cwd });
    await contender.prepare(place);
    return await use(place, model);
  } finally {
    await model.close();
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function mustFinish(run, model) {
  const { exitCode, stdout, stderr } = await run;
  assert.deepEqual([exitCode, model.problems, stdout.includes(DONE)], [0, [], true], stderr + stdout.slice(-2000));
}

export function commandLoop(contender, calls) {
  const script = [...Array.from({ length: calls }, (_, index) => shell(`echo $((${index} + 7000))`)), say(DONE)];
  return withPlace(contender, script, async (place, model) => {
    if (calls >= DEFAULT_TURN_LIMIT) {
      await mkdir(join(place.cwd, '.github'));
      await writeFile(join(place.cwd, '.github/agent.yml'), 'limits: { turns: 1000, usd: 1000, usdPerThread: 1000 }');
    }
    const startedAt = performance.now();
    await mustFinish(contender.start(TASK, place), model);
    const { requests, timings } = model;
    assert.match(lastToolOutput(requests.at(-1)), new RegExp(String(6999 + calls)));
    const [first] = requests;
    const prompt = [first.instructions, JSON.stringify(first.tools), promptText(first)].join('\n');
    return {
      firstTokens: encoding.encode_ordinary(prompt).length,
      startMs: timings[0].receivedAt - startedAt,
      commandMs: timings.slice(1).map(({ receivedAt }, index) => receivedAt - timings[index].answeredAt),
    };
  });
}

export function peakMemory(contender) {
  const flood = 'yes "a line of output from a noisy build" | head -c 500000000; echo "ended $((6 * 7))"';
  let run = null;
  let peak = 0;
  async function waitOrMeasure(request) {
    const output = lastToolOutput(request);
    if (!output) return shell(flood, { yield_time_ms: 30_000 });
    if (!output.includes('ended 42')) {
      const session_id = Number(/session.{0,4}?(\d+)/i.exec(output)[1]);
      return call('write_stdin', { session_id, chars: '', yield_time_ms: 30_000 });
    }
    // Codex's launcher replaces itself with the native program, so this is the host process of either.
    const status = await readFile(`/proc/${run.pid}/status`, 'utf8');
    peak = Number(/VmHWM:\s*(\d+)/.exec(status)[1]) / 1024;
    return say(DONE);
  }
  return withPlace(contender, waitOrMeasure, async (place, model) => {
    run = contender.start(TASK, place);
    await mustFinish(run, model);
    return peak;
  });
}

export function growsAcrossTurns(contender) {
  const turn = [shell('ls'), shell('echo more >> notes.txt'), say(DONE)];
  return withPlace(contender, [...turn, ...turn], async (place, model) => {
    await mustFinish(contender.start(TASK, place, { keep: true }), model);
    await mustFinish(contender.start('Again.', place, { resume: true }), model);
    return extendsPrevious(model.requests);
  });
}

const overflow = { type: 'invalid_request_error', code: 'context_length_exceeded', message: 'The input is too long.' };

export const FAULTS = {
  '429 with Retry-After': faults.rateLimit({ 'retry-after': '1' }),
  '429 without it': faults.rateLimit({}),
  500: faults.serverError(500, {}),
  'a reset connection': faults.reset(say('Half')),
  'a cut stream': faults.cut(say('Half')),
  'no terminal event': faults.unfinished(say('Half')),
  'an error event': faults.errorEvent(),
  'a failed response': faults.failed(),
  'an incomplete response': faults.incomplete(say('Half')),
  context_length_exceeded: faults.http(400, overflow),
};

/** The fault comes once, after some work. Whatever the contender sends next is answered. */
export function survives(contender, fault) {
  const replies = [...Array(6).fill(shell('seq 3000')), fault];
  const script = () => replies.shift() ?? say(DONE);
  return withPlace(contender, script, async (place) => {
    const { exitCode, stdout } = await contender.start(TASK, place);
    return exitCode === 0 && stdout.includes(DONE);
  });
}
