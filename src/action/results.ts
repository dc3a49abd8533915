import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { endGroup, setFailed, setOutput, startGroup, summary } from '@actions/core';
import { UserError } from '../contract/errors.ts';
import type { RunResult } from '../contract/result.ts';
import { fitBody } from '../github/text/fit.ts';
import { printable } from '../runs/terminal.ts';
import { destinationOf } from '../sandbox/paths.ts';
import { log } from './host.ts';

/** The runner takes 1 MiB, and a character can be three bytes. */
const SUMMARY_CHARACTERS = 300_000;

export async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(fitBody(markdown, SUMMARY_CHARACTERS), true).write();
}

/** Call it before the run: the model can write in the workspace, and a link of its making could lead anywhere. */
export function outputFileAt(path: string): (text: string) => Promise<void> {
  const file = destinationOf(path);
  return async (text) => {
    if (destinationOf(file) !== file) {
      throw new UserError(
        `"output-file" was not written: the run put a symbolic link on the way to ${path}. Read the output "final-message".`,
      );
    }
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  };
}

export async function reportResult(result: RunResult): Promise<void> {
  const outputs = {
    status: result.status,
    outcome: result.outcome,
    verdict: result.proof?.verdict,
    'ci-verdict': result.ciVerdict,
    'final-message': result.summary,
    branch: result.branch,
    'pull-request-number': result.pullRequest?.number,
    'pull-request-url': result.pullRequest?.url,
    'cost-usd': result.usage.costUsd?.toFixed(4),
  };
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value ?? '');
  await writeSummary(result.report);
  log(result.summary);
  if (result.patch && !result.branch) {
    // The log would garble the patch itself: it masks words, and stamps every line.
    startGroup('The patch, in base64');
    log(Buffer.from(result.patch).toString('base64'));
    endGroup();
  }
  if (result.status !== 'succeeded') setFailed(printable(result.error ?? `The run ${result.status}.`));
}
