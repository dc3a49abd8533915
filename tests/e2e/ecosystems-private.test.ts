import { expect, test } from 'vitest';
import { startProxy, startRegistry } from '../ecosystems/private-network.ts';
import { lastToolOutput, say } from '../fakes/model.ts';
import { applyPatch, shell, submit, testOf } from '../fixtures/calculator.ts';
import { addFile, editFile } from '../fixtures/patches.ts';
import { startWorld } from './rig.ts';

const TOKEN = 'npm_4f1c9d27be0a';
const BUGGY = "exports.gross = (net) => net * (1 - require('private-rate'));";
const FIXED = "exports.gross = (net) => require('round')(net * (1 + require('private-rate')));";

function shop(registry) {
  const manifest = { name: 'shop', scripts: { test: 'node --test' }, dependencies: { 'private-rate': '1.0.0' } };
  const { tarball: resolved, integrity } = registry.distOf('private-rate');
  const packages = { '': manifest, 'node_modules/private-rate': { version: '1.0.0', resolved, integrity } };
  return {
    'package.json': JSON.stringify(manifest),
    'package-lock.json': JSON.stringify({ name: 'shop', lockfileVersion: 3, packages }),
    '.gitignore': 'node_modules\n',
    'calc.js': `${BUGGY}\n`,
  };
}

test("behind a proxy and a private authority, a registry's token serves only what people wrote", async () => {
  const registry = await startRegistry(TOKEN, {
    'private-rate': 'module.exports = 0.25',
    round: 'module.exports = Math.round',
  });
  // The pattern is not the token itself, which the host would mask in what the model sees.
  const look = shell(`{ env; cat ~/.npmrc; grep -rh . . ~; } | grep -c '${TOKEN.slice(0, 9)}[9]'; ls node_modules`);
  const { github, repo, model, command, openIssue } = await startWorld({
    files: shop(registry),
    script: [
      look,
      shell('ls node_modules', { needs: { packages: ['round'] } }),
      applyPatch(
        editFile('calc.js', BUGGY, FIXED),
        addFile('test/gross.test.js', testOf('adds tax', 'assert.strictEqual(calc.gross(9), 11);')),
      ),
      submit(),
    ],
  });
  const [api, modelHost] = [github.env.GITHUB_API_URL, model.url].map((url) => new URL(url).host);
  const proxy = await startProxy([registry.host, api, modelHost]);
  const machine = {
    env: {
      ...{ http_proxy: proxy.url, https_proxy: proxy.url, no_proxy: undefined, NO_PROXY: undefined },
      ...{ SSL_CERT_FILE: registry.bundle, NODE_EXTRA_CA_CERTS: undefined },
      npm_config_registry: `https://${registry.host}/`,
    },
    inputs: {
      'registry-env': `NPM_TOKEN=${TOKEN}`,
      'registry-files': `.npmrc: |\n  //${registry.host}/:_authToken=\${NPM_TOKEN}\n`,
    },
  };
  const issue = openIssue();

  const run = await command(issue, '/agent fix', machine);

  expect(run.outputs.verdict, repo.pulls[0]?.body ?? run.log).toBe('proven');
  expect(lastToolOutput(model.requests[1])).toMatch(/^0\nprivate-rate$/m);
  expect(repo.file('package.json', 'agent/issue-1')).toContain('"round"');
  expect([...proxy.carried]).toEqual(
    expect.arrayContaining([`${registry.host} tunnel`, `${api} tunnel`, `${modelHost} /v1/responses`]),
  );

  // The next run starts from the manifest that the model changed.
  const asked = model.requests.length;
  model.push(look, say('Nothing more is needed.'));
  await command(issue, '/agent fix', machine);

  expect(lastToolOutput(model.requests[asked + 1])).toMatch(/^0\nprivate-rate\nround$/m);
  expect([...registry.withToken]).toEqual(['private-rate']);
});
