// Usage: node script/try-llama.ts DIST WEIGHTS
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { call } from '../tests/fakes/model.ts';

/** A request counts as a hit when the server reuses this much of the one before. */
const HIT_SHARE = 0.95;

const TURNS = [
  { task: 'What is the capital of France?' },
  { task: 'Read notes.txt. What colour is the door?', scripted: [call('read_file', { path: 'notes.txt' })] },
  {
    task: 'List the files, and read missing.txt.',
    scripted: [call('exec_command', { cmd: 'ls' }), call('read_file', { path: 'missing.txt' })],
  },
  { task: 'Say goodbye.' },
];

async function startLlama(weights, cancelSignal) {
  const flags = '--host 127.0.0.1 --port 0 --threads 1 --parallel 1 --ctx-size 8192 --predict 40 --temp 0 --jinja';
  const server = execa('llama-server', ['--model', weights, ...flags.split(' ')], { cancelSignal, reject: false });
  for await (const line of createInterface(server.stderr)) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (!url) continue;
    // Leaving the loop pauses the log, and the server would stop once the pipe was full.
    setImmediate(() => server.stderr.resume());
    return `${url}/v1`;
  }
  throw new Error(`llama-server did not start.\n${(await server).message}`);
}

function usageIn(stream) {
  const events = stream.split('\n').flatMap((line) => (line.startsWith('data: {') ? JSON.parse(line.slice(6)) : []));
  return events.findLast((event) => event.response?.usage)?.response.usage;
}

/** Not the fake model's reply, whose encrypted reasoning only OpenAI takes back. */
function streamOf(calls) {
  const output = calls.map((item) => ({ ...item, call_id: randomUUID() }));
  return `data: ${JSON.stringify({ type: 'response.completed', response: { status: 'completed', output } })}\n\n`;
}

/** Notes each of the server's answers, since the client gets over some refusals without a word. */
async function startRecorder(llamaUrl) {
  const recorder = { requests: [], scripted: undefined };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { scripted } = recorder;
    recorder.scripted = undefined;
    if (scripted) return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(streamOf(scripted));

    const headers = { 'content-type': 'application/json' };
    const answer = await fetch(`${llamaUrl}/responses`, { method: 'POST', headers, body });
    const stream = await answer.text();
    const usage = usageIn(stream);
    if (!usage) console.error(`llama-server answered ${answer.status}: ${stream.slice(-500)}`);
    recorder.requests.push({
      status: answer.status,
      toolResults: JSON.parse(body).input.filter(({ type }) => type === 'function_call_output').length,
      inputTokens: usage?.input_tokens,
      cachedTokens: usage?.input_tokens_details?.cached_tokens,
    });
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(stream);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(recorder, { url: `http://127.0.0.1:${server.address().port}/v1` });
}

function report(requests) {
  const total = (field) => requests.reduce((sum, request) => sum + (request[field] ?? 0), 0);
  const accepted = requests.filter(({ status, inputTokens }) => status === 200 && inputTokens > 0);
  const withResults = accepted.filter(({ toolResults }) => toolResults > 0);
  const later = requests.slice(1);
  const hits = later.filter(({ cachedTokens }, index) => cachedTokens >= HIT_SHARE * requests[index].inputTokens);
  console.table(requests);
  console.log(`Accepted: ${accepted.length} of ${requests.length} requests, ${withResults.length} with tool results.`);
  console.log(`Cache hits: ${hits.length} of the ${later.length} requests after the first.`);
  console.log(`Cached: ${total('cachedTokens')} of ${total('inputTokens')} input tokens, by the server's count.`);
  return accepted.length === requests.length && withResults.length > 0 && hits.length === later.length;
}

const [dist, weights] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'pullwright-llama-'));
const workdir = join(scratch, 'work');
const ending = new AbortController();

try {
  console.log(
    'The model is too weak to call a tool, so the replies that call one are scripted and are not counted below.\n' +
      'The tools really run. Their results, and every other request, go to llama-server.',
  );
  mkdirSync(workdir);
  writeFileSync(join(workdir, 'notes.txt'), 'The door is green.\n');
  const recorder = await startRecorder(await startLlama(weights, ending.signal));
  const env = { OPENAI_API_KEY: 'unused', OPENAI_BASE_URL: recorder.url, XDG_STATE_HOME: join(scratch, 'state') };
  let succeeded = true;
  for (const [index, { task, scripted }] of TURNS.entries()) {
    console.log(`\n> ${task}${scripted ? ' (the tool calls are scripted)' : ''}`);
    recorder.scripted = scripted;
    const args = ['run', task, '--model', 'smollm2', '--workdir', workdir, ...(index > 0 ? ['--resume'] : [])];
    const run = await execa('node', [resolve(dist, 'cli.js'), ...args], { env, stdin: 'ignore', reject: false });
    console.log(run.failed ? run.stderr : run.stdout);
    succeeded &&= !run.failed;
  }
  console.log();
  process.exitCode = report(recorder.requests) && succeeded ? 0 : 1;
} finally {
  ending.abort();
  rmSync(scratch, { recursive: true, force: true });
}
