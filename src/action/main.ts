import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { debug, endGroup, notice, setFailed, setOutput, startGroup, summary } from '@actions/core';
import { messageOf, UserError } from '../contract/errors.ts';
import type { RunResult } from '../contract/result.ts';
import { fitBody } from '../github/text/fit.ts';
import { safeMarkdown } from '../github/text/safe.ts';
import { executeRun } from '../runs/execute.ts';
import { abortOnInterrupt } from '../runs/interruption.ts';
import { useMachineProxy } from '../runs/machine-proxy.ts';
import { printable } from '../runs/terminal.ts';
import { ensureBubblewrap } from '../sandbox/bubblewrap/install.ts';
import { destinationOf } from '../sandbox/paths.ts';
import { hostOf, log } from './host.ts';
import { readInputs } from './inputs.ts';
import { inWorkspace, planForEvent, planForPrompt } from './request.ts';

/** The runner takes 1 MiB, and a character can be three bytes. */
const SUMMARY_CHARACTERS = 300_000;

async function writeSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(fitBody(markdown, SUMMARY_CHARACTERS), true).write();
}

/** Call it before the run: the model can write in the workspace, and a link of its making could lead anywhere. */
function outputFileAt(path: string): (text: string) => Promise<void> {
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

async function reportResult(result: RunResult): Promise<void> {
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

const onBug = (error: unknown) => debug(printable(error instanceof Error ? (error.stack ?? '') : ''));

async function main(): Promise<void> {
  useMachineProxy(process.env);
  const inputs = readInputs();
  const planFor = inputs.prompt || inputs['prompt-file'] ? planForPrompt : planForEvent;
  const plan = await planFor(inputs, hostOf(inputs, abortOnInterrupt()));
  if ('skipped' in plan) {
    setOutput('status', 'skipped');
    return notice(printable(plan.skipped));
  }
  if (inputs['permission-mode'] !== 'full-access') {
    // The run goes on to find the sandbox missing, and says so where the person will see it.
    await ensureBubblewrap(plan.host.machine, log).catch((error) => log(messageOf(error)));
  }
  const writeOutput = inputs['output-file'] ? outputFileAt(inWorkspace(inputs['output-file'])) : undefined;
  const result = await executeRun(plan.request, { ...plan.host, onBug });
  await reportResult(result);
  await writeOutput?.(result.summary);
}

try {
  await main();
} catch (error) {
  if (!(error instanceof UserError)) onBug(error);
  setOutput('status', 'failed');
  setFailed(printable(messageOf(error)));
  await writeSummary(`❌ **Failed.**\n\n${safeMarkdown(messageOf(error))}`);
}
