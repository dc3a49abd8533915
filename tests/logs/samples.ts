export const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index));

export const step = (script, output) => [
  `##[group]Run ${script.split('\n')[0]}`,
  ...script.split('\n').map((line) => `\x1b[36;1m${line}\x1b[0m`),
  'shell: /usr/bin/bash -e {0}',
  'env:',
  '  CI: true',
  '##[endgroup]',
  ...output,
];

export const EXIT = '##[error]Process completed with exit code 1.';

export const actionsLog = (...steps) =>
  `\uFEFF${[...steps.flat(), 'Post job cleanup.', '[command]/usr/bin/git version', 'Cleaning up orphan processes']
    .map((line) => `2026-03-01T09:15:02.1234567Z ${line}\n`)
    .join('')}`;

export const failedJob = (output, install = []) =>
  actionsLog(step('make install', install), step('make test', [...output, EXIT]));

export const chatter = (count, from = 0) => lines(count, (n) => `worker took job ${from + n} from the queue`);

export async function* inChunks(text, size) {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}
