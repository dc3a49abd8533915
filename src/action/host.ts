import { dirname } from 'node:path';
import { info, setSecret } from '@actions/core';
import { context } from '@actions/github';
import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import { OWN_MACHINE } from '../contract/policy.ts';
import type { GitHubAccess } from '../github/client.ts';
import { printable, terminalLine } from '../runs/terminal.ts';
import { parseRegistryCredentials } from '../settings/registry-credentials.ts';
import type { Host } from '../tasks/host.ts';
import type { Inputs } from './inputs.ts';
import { modelOf } from './model.ts';

const SECRET_INPUTS = ['openai-api-key', 'anthropic-api-key', 'api-key', 'github-token'] as const;

const pollSecondsSchema = z.coerce.number().positive().optional();

export const log = (text: string): void => info(printable(text));

function accessOf(inputs: Inputs): GitHubAccess | undefined {
  const token = inputs['github-token'];
  if (!token) return undefined;
  const { apiUrl, graphqlUrl, serverUrl } = context;
  return { apiUrl, graphqlUrl, serverUrl, token: async () => token, login: inputs['github-login'] };
}

export function hostOf(inputs: Inputs, signal: AbortSignal): Host {
  const { env } = process;
  const secrets = SECRET_INPUTS.flatMap((name) => inputs[name] ?? []);
  for (const secret of secrets) setSecret(secret);
  const { data: pollSeconds, error } = pollSecondsSchema.safeParse(env.PULLWRIGHT_POLL_SECONDS || undefined);
  if (error)
    throw new UserError('PULLWRIGHT_POLL_SECONDS is not valid. Give a number of seconds above zero, such as 15.');
  return {
    // Whoever can write the runner's command files steers the job's later steps.
    machine: { env, hiddenPaths: env.GITHUB_ENV ? [dirname(env.GITHUB_ENV)] : [] },
    policy: OWN_MACHINE,
    model: modelOf(inputs, env),
    github: accessOf(inputs),
    registryCredentials: parseRegistryCredentials(inputs['registry-env'], inputs['registry-files']),
    secrets,
    signal,
    pollMs: pollSeconds && pollSeconds * 1000,
    runUrl: `${context.serverUrl}/${env.GITHUB_REPOSITORY}/actions/runs/${context.runId}`,
    events(event) {
      const line = terminalLine(event);
      if (line) info(line.text);
    },
  };
}
