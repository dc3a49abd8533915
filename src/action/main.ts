import { debug, notice, setFailed, setOutput } from '@actions/core';
import { messageOf, UserError } from '../contract/errors.ts';
import { safeMarkdown } from '../github/text/safe.ts';
import { executeRun } from '../runs/execute.ts';
import { abortOnInterrupt } from '../runs/interruption.ts';
import { useMachineProxy } from '../runs/machine-proxy.ts';
import { printable } from '../runs/terminal.ts';
import { ensureBubblewrap } from '../sandbox/bubblewrap/install.ts';
import { hostOf, log } from './host.ts';
import { readInputs } from './inputs.ts';
import { inWorkspace, planForEvent, planForPrompt } from './request.ts';
import { outputFileAt, reportResult, writeSummary } from './results.ts';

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
