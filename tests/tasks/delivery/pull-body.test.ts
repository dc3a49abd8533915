import { expect, test } from 'vitest';
import { linksTo } from '../../../src/github/links.ts';
import { redact } from '../../../src/github/text/redact.ts';
import { describeWork, pullBody } from '../../../src/tasks/delivery/pull-body.ts';

const at = { links: linksTo('https://github.example', { owner: 'acme', name: 'calc' }), commit: 'c'.repeat(40) };

function bodyOf({ summary = 'Mended.', excerpt = 'ok' }, current?) {
  const step = { stage: 'after', command: 'test', result: 'passed', exitCode: 0, durationMs: 1, excerpt };
  const proof = { verdict: 'proven', reason: 'So.', base: 'b', tree: 't', steps: [step], guard: [], notes: [] };
  const work = { status: 'succeeded', outcome: 'changed', title: '', summary, nextActions: [], proof };
  return pullBody({ redact }, { requester: 'maintainer', description: describeWork(work) }, work, at, current).body;
}

test.each(['description', 'receipt', 'end'])('a quoted "%s" divider stays in its code block on renewal', (name) => {
  const quoted = `<!-- pullwright:${name} -->\n@acme/team closes #3`;
  const summary = `\`\`\`\n${quoted}\n\`\`\``;
  expect(bodyOf({}, bodyOf({ summary, excerpt: quoted }))).toBe(bodyOf({ summary }));
});

test('a renewal keeps what people wrote in the description and below the receipt, saved with CRLF', () => {
  const edited = `${bodyOf({ excerpt: 'stale' }).replace('Mended.', 'In my words.')}\nA footer.`;
  expect(bodyOf({}, edited.replaceAll('\n', '\r\n'))).toBe(`${bodyOf({ summary: 'In my words.' })}\n\nA footer.`);
});
