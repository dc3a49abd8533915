// Usage: node script/try-llama.ts DIST WEIGHTS
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';

/** Each request should reuse this much of the one before. */
const LEAST_REUSE = 0.95;
const APIS = ['chat', 'messages', 'responses'];
const TASKS = [
  'Call the tool read_file with the path notes.txt. What colour is the door?',
  'Call the tool exec_command with the cmd "wc -w notes.txt". How many words are there?',
];

async function startLlama(weights, cancelSignal) {
  const flags = '--host 127.0.0.1 --port 0 --threads 1 --parallel 1 --ctx-size 8192 --predict 80 --temp 0 --jinja';
  const args = ['--model', weights, '--chat-template-file', join(import.meta.dirname, 'try-llama.jinja')];
  const server = execa('llama-server', [...args, ...flags.split(' ')], { cancelSignal, reject: false });
  for await (const line of createInterface(server.stderr)) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (!url) continue;
    // Leaving the loop pauses the log, and the server would stop once the pipe was full.
    setImmediate(() => server.stderr.resume());
    return url;
  }
  throw new Error(`llama-server did not start.\n${(await server).message}`);
}

/** Notes the status of each answer, since the client gets over some refusals without a word. */
async function startRecorder(llamaUrl) {
  const statuses = [];
  const server = createServer((incoming, response) => {
    const onward = request(llamaUrl + incoming.url, { method: 'POST', headers: incoming.headers }, (answer) => {
      statuses.push(answer.statusCode);
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    // On a slow machine the client gives up and asks again, which is no refusal.
    response.on('close', () => onward.destroy());
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { statuses, url: `http://127.0.0.1:${server.address().port}/v1` };
}

/** Runs the tasks as one thread, and gives its events. */
async function runThread(api, url) {
  const env = { XDG_STATE_HOME: join(scratch, api), OPENAI_API_KEY: 'unused', OPENAI_BASE_URL: url };
  const events = [];
  for (const [index, task] of TASKS.entries()) {
    console.log(`> ${task}`);
    const args = ['run', task, '--model-api', api, '--workdir', workdir, '--json', ...(index > 0 ? ['--resume'] : [])];
    for await (const line of execa('node', [resolve(dist, 'cli.js'), ...args], {
      env,
      stdin: 'ignore',
      reject: false,
    })) {
      const event = JSON.parse(line);
      events.push(event);
      if (/^tool\.|message|retrying|finished/.test(event.type))
        console.log(`  ${event.type} ${JSON.stringify(event.data)}`);
    }
  }
  return events;
}

function measure(api, events, statuses) {
  const ofType = (wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => data);
  const usages = ofType('model.responded').map(({ usage }) => usage);
  const reuse = usages.slice(1).map(({ cachedTokens }, index) => Math.min(1, cachedTokens / usages[index].inputTokens));
  console.table(usages, ['inputTokens', 'cachedTokens', 'outputTokens']);
  return {
    api,
    requests: statuses.length,
    // An error inside a stream leaves a request with no response.
    refused: Math.max(statuses.filter((status) => status !== 200).length, statuses.length - usages.length),
    calls: ofType('tool.completed').length,
    goodCalls: ofType('tool.completed').filter(({ ok }) => ok).length,
    leastReuse: Math.min(...reuse),
  };
}

const [dist, weights] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'pullwright-llama-'));
const workdir = join(scratch, 'work');
const ending = new AbortController();

try {
  mkdirSync(join(workdir, '.github'), { recursive: true });
  writeFileSync(join(workdir, 'notes.txt'), 'The door is green.\n');
  writeFileSync(join(workdir, '.github/agent.yml'), 'model: smollm2\neffort: none\nlimits: {turns: 3}\n');
  const { url, statuses } = await startRecorder(await startLlama(weights, ending.signal));
  const results = [];
  for (const api of APIS) {
    console.log(`\n${api}`);
    results.push(measure(api, await runThread(api, url), statuses.splice(0)));
  }
  console.table(results);
  const isMet = ({ refused, goodCalls, leastReuse }) => refused === 0 && goodCalls > 0 && leastReuse >= LEAST_REUSE;
  process.exitCode = results.every(isMet) ? 0 : 1;
} finally {
  ending.abort();
  rmSync(scratch, { recursive: true, force: true });
}
