import { getInput } from '@actions/core';
import { z } from 'zod';
import { UserError } from '../contract/errors.ts';
import { effortSchema, modelApiSchema, permissionModeSchema } from '../contract/settings.ts';

const text = z.string().optional();
const names = z
  .string()
  .default('')
  .transform((list) => list.split(/[\s,]+/).filter(Boolean));

export const inputsSchema = z.object({
  'openai-api-key': text,
  'anthropic-api-key': text,
  'api-key': text,
  'github-token': text,
  'github-login': text,
  'base-url': z.url({ protocol: /^https?$/ }).optional(),
  model: text,
  'model-api': z.string().toLowerCase().pipe(modelApiSchema).optional(),
  effort: effortSchema.optional(),
  'permission-mode': permissionModeSchema.optional(),
  'allow-users': names,
  'allow-bots': names,
  command: z
    .string()
    .transform((words) => words.replace(/^\/agent\s+/i, ''))
    .optional(),
  'registry-env': text,
  'registry-files': text,
  prompt: text,
  'prompt-file': text,
  'working-directory': text,
  'output-schema': text,
  'output-file': text,
  'openai-identity-provider-id': text,
  'anthropic-federation-rule-id': text,
  'anthropic-organization-id': text,
  'anthropic-workspace-id': text,
  'service-account-id': text,
  'oidc-audience': text,
});

export type Inputs = z.infer<typeof inputsSchema>;

export function readInputs(): Inputs {
  const given = inputsSchema.keyof().options.map((name) => [name, getInput(name) || undefined]);
  const { data: inputs, error } = inputsSchema.safeParse(Object.fromEntries(given));
  if (!inputs) {
    throw new UserError(
      error.issues.map(({ path, message }) => `The input "${path.join()}" is not valid. ${message}.`).join('\n'),
    );
  }
  const modes = (['command', 'prompt', 'prompt-file'] as const).filter((name) => inputs[name]);
  if (modes.length > 1) throw new UserError(`The inputs "${modes.join('" and "')}" exclude each other. Keep one.`);
  if (inputs['api-key'] && inputs['openai-api-key']) {
    throw new UserError('The inputs "api-key" and "openai-api-key" exclude each other. Keep one.');
  }
  if (inputs['output-schema'] && !inputs.prompt && !inputs['prompt-file']) {
    throw new UserError('The input "output-schema" needs "prompt" or "prompt-file".');
  }
  return inputs;
}
