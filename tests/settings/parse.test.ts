import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/contract/errors.ts';
import { settingsSchema } from '../../src/contract/settings.ts';
import { loadLayers, mergeLayers } from '../../src/settings/load.ts';
import { MAX_SETTINGS_CHARACTERS, parseSettings } from '../../src/settings/parse.ts';
import { filesInFolder } from '../../src/settings/trusted-files.ts';
import { tempFolder } from '../support/folders.ts';

const parse = (text) => mergeLayers([{ values: parseSettings(text, 'agent.yml') }]);
const CLEAN = 'model: small\nchecks:\n  - npm test\nlimits:\n  usd: 2\n';

describe('settings as people write them', () => {
  test.each([
    ['a byte order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR alone', CLEAN.replaceAll('\n', '\r')],
    ['no-break spaces from a web page', CLEAN.replaceAll(' ', '\u00a0')],
    ['a number in quotes', CLEAN.replace('2', '"2"')],
    ['a choice in capitals', `${CLEAN}effort: Medium\nci: {fix: OWN}`],
    ['one string for a list', 'model: small\nchecks: npm test\nlimits: {usd: 2}'],
    ['a document marker', `---\n${CLEAN}`],
    ['a section with everything commented out', `${CLEAN}ci:\n  # rerun: false\n`],
  ])('%s', (_, text) => {
    expect(parse(text)).toEqual(parse(CLEAN));
    expect(parse(text)).toMatchObject({ model: 'small', checks: ['npm test'], limits: { usd: 2, turns: 100 } });
  });

  test.each(['', '\n', '# nothing yet\n', '\uFEFF'])('%j gives the defaults', (text) => {
    expect(parse(text)).toEqual(settingsSchema.parse({}));
  });

  test('variables reach commands as they were typed', () => {
    expect(parse('env:\n  PYTHON: 3.10\n  DEBUG: true\n  UMASK: 022').env).toEqual({
      PYTHON: '3.10',
      DEBUG: 'true',
      UMASK: '022',
    });
  });

  test('yes and no are booleans where one is expected', () => {
    expect(parse('ci: {rerun: no, investigate: Yes}\nenv: {A: no}')).toMatchObject({
      ci: { rerun: false, investigate: true },
      env: { A: 'no' },
    });
  });
});

describe('mistakes', () => {
  test.each([
    ['model: a\n\nchekcs: [x]', 'agent.yml, line 3: "chekcs" is not a setting. Did you mean "checks"?'],
    ['limits:\n  usd: 1\n  turn: 3', 'line 3: "limits.turn" is not a setting. Did you mean "turns"?'],
    ['sandbox_mode: offline', 'Did you mean "sandboxMode"?'],
    ['ci:\nmaxAttempts: 2', 'line 2: "maxAttempts" is not a setting. Did you mean "maxAttempts" indented under "ci"?'],
    [
      'services:\n  db:\n    start: x\n    redy: y',
      'line 4: "services.db.redy" is not a setting. Did you mean "ready"?',
    ],
    ['model: a\neffort: huge', 'line 2: "effort" is not valid. Invalid option: expected one of "none"'],
    ['allowedTools:\n  - shell\n  - web', 'line 3: "allowedTools[1]" is not valid'],
    ['model: a\nmodel: b', 'line 2: Map keys must be unique'],
    ['limits:\n\tusd: 1', 'line 2: Tabs are not allowed'],
    ['protectedPaths:\n  - *.lock', 'Put quotes around a value that starts with "*"'],
    ['```yaml\nmodel: a\n```', 'line 1: this is a Markdown fence'],
    ['limits:\n  usd: $5\n  tokens: 1,500', 'line 3: "limits.tokens" is not valid. Write a plain number'],
    ['just words', 'line 1: the file is not valid'],
    [`# ${'x'.repeat(MAX_SETTINGS_CHARACTERS)}`, 'is over 65536 characters'],
  ])('case %# names the place and the remedy', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  test('any text gives settings or a message for a person', async () => {
    const piece = fc.constantFrom(
      'limits',
      'usd',
      'env',
      'ci',
      ': ',
      '\n',
      '  ',
      '- ',
      '[',
      ']',
      '{',
      '}',
      '&a',
      '*a',
      '1',
    );
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
        try {
          return settingsSchema.safeParse(parse(pieces.join(''))).success;
        } catch (error) {
          return error instanceof UserError;
        }
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('finding the file', () => {
  test('reads agent.yaml too', async () => {
    const settings = mergeLayers(await loadLayers(filesInFolder(tempFolder({ '.github/agent.yaml': CLEAN }))));
    expect(settings.model).toBe('small');
  });

  test('refuses to choose between two', async () => {
    const folder = tempFolder({ '.github/agent.yaml': CLEAN, '.github/agent.yml': '' });
    await expect(loadLayers(filesInFolder(folder))).rejects.toThrow('Keep one of them');
  });

  test('follows a link inside the folder and none that leaves it or enters .git', async () => {
    const folder = tempFolder({ 'GUIDE.md': 'inside', '.git/config': 'canary' });
    symlinkSync('.git/config', join(folder, 'GIT.md'));
    expect(await filesInFolder(folder).read('GIT.md')).toBeUndefined();
    symlinkSync('GUIDE.md', join(folder, 'AGENTS.md'));
    symlinkSync(join(tempFolder({ key: 'canary' }), 'key'), join(folder, 'OUT.md'));
    expect(await filesInFolder(folder).read('AGENTS.md')).toBe('inside');
    expect(await filesInFolder(folder).read('OUT.md')).toBeUndefined();
  });
});
