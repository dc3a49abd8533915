import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { call, extendsPrevious, faults, lastToolOutput, MODEL_KEY, promptText, say } from '../fakes/model.ts';
import { CALCULATOR, goodFix } from '../fixtures/calculator.ts';
import { testServer } from '../sandbox/support.ts';
import { tempFolder } from '../support/folders.ts';
import { pullwright, startWorld, testModel } from './rig.ts';

const DOCS_SERVER = `require('node:readline').createInterface(process.stdin).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { ...params, capabilities: { tools: {} }, serverInfo: params?.clientInfo },
    'tools/list': { tools: [{ name: 'search', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: 'Adding uses a plus.' }] },
  }[method];
  if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

test('with only an Anthropic key, an issue is fixed by the default model and asked about with another', async () => {
  const world = await startWorld({
    files: { ...CALCULATOR, 'docs.cjs': DOCS_SERVER },
    settings: `format: sed -i s/strictEqual/deepStrictEqual/ {files}\nmodels: {ask: our-own}\nmcp: {docs: {command: node docs.cjs, tools: search}}\n`,
    script: [call('mcp__docs__search'), ...goodFix(), say('It was the sign.')],
  });
  const { model, repo, lastReply } = world;
  const access = { inputs: { 'openai-api-key': '', 'anthropic-api-key': MODEL_KEY, 'base-url': model.url } };
  const issue = world.openIssue();

  const fix = await world.command(issue, '/agent fix', access);

  expect(fix.outputs, fix.log).toMatchObject({ status: 'succeeded', verdict: 'proven' });
  expect(Number(fix.outputs['cost-usd'])).toBeGreaterThan(0);
  expect(model.received.map(({ api, body }) => `${api} ${body.model}`)).toEqual(
    Array(3).fill('messages claude-sonnet-5-5'),
  );
  expect(extendsPrevious(model.requests)).toBe(true);
  expect(promptText(model.requests[0])).toMatch(
    /node --test .*double\.test\.js\nChecks: node --test\nFiles:\n.*calc\.js/,
  );
  expect(lastToolOutput(model.requests[1])).toMatch(/^<untrusted .*\nAdding uses a plus/);
  expect(repo.file('test/add.test.js', 'agent/issue-1')).toContain('deepStrictEqual');
  expect(repo.file('test/double.test.js', 'agent/issue-1')).not.toContain('deepStrictEqual');

  await world.command(issue, '/agent ask Why?', access);

  expect(model.received[3]).toMatchObject({ api: 'messages', body: { model: 'our-own' } });
  expect(lastReply(issue)).toMatch(/It was the sign.*price of our-own is unknown/s);
});

test('a change that the model never submitted is formatted before its proof too', async () => {
  const world = await startWorld({
    settings: 'format: sed -i s/a.+.b/b+a/ {files}\n',
    script: [goodFix()[0], say('Fixed.')],
  });
  expect((await world.command(world.openIssue(), '/agent fix')).outputs.verdict).toBe('proven');
  expect(world.repo.file('calc.js', 'agent/issue-1')).toContain('=> b+a;');
});

test("without a key, the workflow's OIDC token is traded for access, and a refusal is quoted without it", async () => {
  const refusal = faults.http(400, { message: `This workspace is paused for ${MODEL_KEY}.` });
  const world = await startWorld({ script: [refusal] });
  const exchanges = [];
  const { port } = await testServer(async (incoming, response) => {
    const { url, method, headers } = incoming;
    const answer = (body) => response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
    if (url.startsWith('/oidc')) return answer({ value: `for ${new URLSearchParams(url).get('audience')}` });
    if (url === '/v1/oauth/token') {
      exchanges.push(JSON.parse(await text(incoming)));
      return answer({ access_token: MODEL_KEY, token_type: 'Bearer', expires_in: 3600 });
    }
    const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(new URL(url, world.model.url), { method, headers }, relay));
  });
  const url = `http://127.0.0.1:${port}`;
  const issue = world.openIssue();

  await world.command(issue, '/agent ask Why?', {
    inputs: {
      'openai-api-key': '',
      'base-url': url,
      'anthropic-federation-rule-id': 'rule',
      'anthropic-organization-id': 'org',
    },
    env: { ACTIONS_ID_TOKEN_REQUEST_URL: `${url}/oidc?v=1`, ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'request' },
  });

  expect(exchanges).toMatchObject([{ assertion: 'for https://api.anthropic.com', federation_rule_id: 'rule' }]);
  expect(world.lastReply(issue)).toContain('This workspace is paused');
  expect(world.lastReply(issue)).not.toContain(MODEL_KEY);
});

test.each([
  ['messages', ['anthropic-version']],
  ['chat', ['OpenAI-Organization']],
])('a run on %s loads its own SDK, and no other nor that of MCP', async (api, expected) => {
  const folder = tempFolder({
    'note.cjs': `require('node:module').registerHooks({ load(url, context, next) {
      if (url.startsWith('file:')) require('node:fs').appendFileSync(__dirname + '/loaded', url + '\\n');
      return next(url, context);
    } });`,
  });
  const { exitCode } = await pullwright(['run', 'Greet.', '--model-api', api, '--workdir', tempFolder()], {
    model: await testModel([say('Hello.')]),
    env: { NODE_OPTIONS: `--require ${join(folder, 'note.cjs')}` },
  });
  const urls = readFileSync(join(folder, 'loaded'), 'utf8').trim().split('\n');
  const code = urls.map((url) => readFileSync(new URL(url), 'utf8')).join();
  const marks = ['anthropic-version', 'OpenAI-Organization', 'notifications/initialized'];
  expect([exitCode, marks.filter((mark) => code.includes(mark))]).toEqual([0, expected]);
});
