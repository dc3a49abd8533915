// Usage: node bench/runtime.ts [ROUNDS]    `pullwright run` beside Codex CLI, against one scripted server.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { contenders, install } from './runtime/contenders.ts';
import { commandLoop, FAULTS, growsAcrossTurns, peakMemory, survives } from './runtime/trials.ts';

const [rounds = '7', installedIn] = process.argv.slice(2);

function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

async function compare(folder) {
  const [ours, theirs] = await contenders(folder);
  const table = {};
  const round = (value) => Number(value.toPrecision(3));
  const row = (name, target, [pullwright, codex]) => {
    const ratio = pullwright / codex;
    table[name] = {
      pullwright: round(pullwright),
      codex: round(codex),
      ratio: round(ratio),
      met: target ? ratio <= target : '',
    };
  };
  /** Taking turns spreads the machine's moods over both. */
  async function interleaved(trial, times = 1) {
    const results = [[], []];
    for (let time = 0; time < times; time++) {
      for (const [index, contender] of [ours, theirs].entries()) results[index].push(await trial(contender));
    }
    return results;
  }

  await interleaved((contender) => commandLoop(contender, 1));
  const loops = await interleaved((contender) => commandLoop(contender, 50), Number(rounds));
  const medians = (figure) => loops.map((results) => median(results.flatMap((result) => result[figure])));
  row('tokens in the first request', 0.25, medians('firstTokens'));
  row('ms of host time per command', 0.12, medians('commandMs'));
  row('ms to the first request', undefined, medians('startMs'));
  row('MB installed', 0.05, [ours.megabytes, theirs.megabytes]);
  row('MiB at peak, 500 MB of output', 1.25, (await interleaved(peakMemory, 3)).map(median));
  console.log(`Pullwright beside ${theirs.version}, medians of ${rounds} rounds`);
  console.table(table);

  const late = median((await commandLoop(ours, 500)).commandMs.slice(-50));
  const growth = late / medians('commandMs')[0];
  console.log(`Calls 451 to 500 took ${round(late)} ms each, ${round(growth)} times the first 50.`);

  const outcomes = {};
  const note = (name, [[pullwright], [codex]]) => Object.assign(outcomes, { [name]: { pullwright, codex } });
  note('every request extends the last', await interleaved(growsAcrossTurns));
  for (const [name, fault] of Object.entries(FAULTS)) {
    note(`survives ${name}`, await interleaved((contender) => survives(contender, fault)));
  }
  console.table(outcomes);
}

if (installedIn) {
  await compare(installedIn);
} else {
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-bench-'));
  try {
    await install(folder);
    // With nothing but loopback, neither program can wait on, or report to, anything else.
    const offline = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
    await execa('bwrap', [...offline, process.execPath, import.meta.filename, rounds, folder], { stdio: 'inherit' });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
