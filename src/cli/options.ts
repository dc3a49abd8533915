import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Overrides } from '../contract/request.ts';
import {
  approvalPolicySchema,
  effortSchema,
  type ModelApi,
  modelApiSchema,
  permissionModeSchema,
  sandboxModeSchema,
  toolGroupSchema,
} from '../contract/settings.ts';

/** What every command that can run the model takes. */
export interface RunOptions extends Overrides {
  baseUrl?: string;
  modelApi?: ModelApi;
  json?: boolean;
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function toolGroups(list: string) {
  const { data } = toolGroupSchema.array().safeParse(list.split(/[\s,]+/).filter(Boolean));
  if (!data) throw new InvalidArgumentError(`Choose from ${toolGroupSchema.options.join(', ')}.`);
  return data;
}

export const permissionModeOption = (): Option =>
  new Option('--permission-mode <mode>', 'what the run may touch; workspace-write when left out').choices(
    permissionModeSchema.options,
  );

export function withRunOptions(command: Command): Command {
  return command
    .option('--model <name>', 'override the model setting')
    .option('--base-url <url>', 'another model server or a gateway (default: $OPENAI_BASE_URL or $ANTHROPIC_BASE_URL)')
    .addOption(new Option('--model-api <api>', 'override the modelApi setting').choices(modelApiSchema.options))
    .addOption(new Option('--effort <level>', 'override the effort setting').choices(effortSchema.options))
    .addOption(permissionModeOption())
    .addOption(new Option('--sandbox-mode <mode>', 'what commands may reach').choices(sandboxModeSchema.options))
    .addOption(new Option('--approval-policy <policy>', 'when to ask you').choices(approvalPolicySchema.options))
    .option('--allowed-tools <list>', `separated by commas: ${toolGroupSchema.options.join(', ')}`, toolGroups)
    .option('--json', 'print one event a line');
}
