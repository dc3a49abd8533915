import { UserError } from '../contract/errors.ts';
import { type ModelAccess, withApi } from '../contract/model-access.ts';
import type { OperatorPolicy } from '../contract/policy.ts';
import type { Overrides, TaskName } from '../contract/request.ts';
import { limitsSchema, type RunSettings, type Settings, sandboxModeSchema } from '../contract/settings.ts';
import { routeFor } from '../model/route.ts';

/** Refuses a request for more than the operator allows. */
export function checkOverrides(overrides: Overrides, policy: OperatorPolicy): void {
  if (overrides.permissionMode === 'full-access' && !policy.allowFullAccess) {
    throw new UserError('permissionMode "full-access" is not allowed by the operator. Use "workspace-write".');
  }
  if (overrides.model !== undefined) checkModel(overrides.model, policy);
  const { sandboxMode } = overrides;
  if (sandboxMode && narrowest(sandboxMode, policy.sandboxMode) !== sandboxMode) {
    throw new UserError(`sandboxMode "${sandboxMode}" is wider than the operator's "${policy.sandboxMode}".`);
  }
}

interface ModelChoice {
  task?: TaskName;
  /** Decides the model when nobody names one. */
  access?: ModelAccess;
}

/** The repository's settings, with the caller's choices over them and the operator's limits over both. */
export function resolveSettings(
  repository: Settings,
  overrides: Overrides,
  policy: OperatorPolicy,
  choice: ModelChoice = {},
): RunSettings {
  checkOverrides(overrides, policy);
  const limits = { ...repository.limits };
  for (const name of limitsSchema.keyof().options) {
    const ceiling = policy.limits?.[name];
    if (ceiling !== undefined) limits[name] = Math.min(limits[name] ?? ceiling, ceiling);
  }
  const allowedTools = repository.allowedTools.filter((group) => overrides.allowedTools?.includes(group) ?? true);
  return {
    ...repository,
    limits,
    model: overrides.model ?? chooseModel(repository, policy, choice),
    prices: policy.prices === 'repository' ? repository.prices : (policy.prices ?? {}),
    effort: overrides.effort ?? repository.effort,
    sandboxMode: narrowest(overrides.sandboxMode ?? repository.sandboxMode, policy.sandboxMode),
    approvalPolicy: overrides.approvalPolicy ?? repository.approvalPolicy,
    // A server is a command, so whoever takes the shell away takes these too.
    mcp: allowedTools.includes('shell') ? repository.mcp : {},
    allowedTools,
  };
}

function narrowest(mode: Settings['sandboxMode'], ceiling = mode): Settings['sandboxMode'] {
  const { options } = sandboxModeSchema;
  return options.indexOf(mode) <= options.indexOf(ceiling) ? mode : ceiling;
}

function chooseModel(
  { model, models, modelApi }: Settings,
  policy: OperatorPolicy,
  { task, access = {} }: ModelChoice,
): string {
  const { defaultModel } = routeFor(withApi(access, modelApi));
  const chosen = (task && models[task]) ?? model ?? defaultModel;
  if (chosen === defaultModel && policy.models?.[0] && !policy.models.includes(chosen)) return policy.models[0];
  checkModel(chosen, policy);
  return chosen;
}

function checkModel(model: string, { models }: OperatorPolicy): void {
  if (models && !models.includes(model)) {
    throw new UserError(`model "${model}" is not allowed by the operator. Choose one of: ${models.join(', ')}.`);
  }
}
