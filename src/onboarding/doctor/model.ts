import { hasModelKey, withApi } from '../../contract/model-access.ts';
import type { Settings } from '../../contract/settings.ts';
import { createModelClient, type ModelClientOptions } from '../../model/client.ts';
import { lookUpModel } from '../../model/prices.ts';
import { routeFor } from '../../model/route.ts';
import { type Finding, failed, failedWith, ok, skipped, warning } from './finding.ts';

const RETRY_POLICY = { attempts: 2, totalDelayMs: 5000, idleMs: 60_000 };
const ANY_TOKENS = { inputTokens: 1, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 1 };

const READY_TOOL = {
  name: 'ready',
  description: 'Says that you are ready.',
  parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
  strict: true,
};

/** Checks each model that the settings name. A price is looked up even where there is no key. */
export async function checkModel(
  given: ModelClientOptions,
  settings: Settings,
  signal: AbortSignal,
): Promise<Finding[]> {
  const access = withApi(given, settings.modelApi);
  const findings: Finding[] = [];
  for (const model of new Set([settings.model ?? routeFor(access).defaultModel, ...Object.values(settings.models)])) {
    findings.push(...(await tryModel(access, model, settings.effort, signal)));
    const { cost } = await lookUpModel(model, routeFor(access, model).baseUrl, settings.prices);
    if (cost(ANY_TOKENS) !== null) continue;
    const remedy = `Give it under \`prices\`, or in a server's PULLWRIGHT_PRICES. Until then \`limits.tokens\` (now ${settings.limits.tokens}) bounds a run.`;
    findings.push(warning('price', `That of ${model} is unknown, so \`limits.usd\` cannot hold.`, remedy));
  }
  return findings;
}

/** Sends one small request, since only a call shows that the key, the model and its tool calls work together. */
async function tryModel(access: ModelClientOptions, model: string, effort: Settings['effort'], signal: AbortSignal) {
  if (!hasModelKey(access)) {
    const remedy = 'Set OPENAI_API_KEY or ANTHROPIC_API_KEY, and OPENAI_BASE_URL for another server.';
    return [skipped('model', `${model} was not tried.`, remedy)];
  }
  const findings: Finding[] = [];
  try {
    const session = createModelClient({ ...access, retryPolicy: RETRY_POLICY }).open(
      { model, effort, cacheKey: 'pullwright-doctor', instructions: 'This is a connection test.', tools: [READY_TOOL] },
      (type, data) => {
        if (type === 'run.notice' && 'text' in data) findings.push(warning('model', data.text, 'Runs adapt to this.'));
      },
    );
    const text = 'Call the tool `ready`.';
    const reply = await session.respond([{ type: 'prompt', role: 'user', purpose: 'request', text }], { signal });
    const callsTools = reply.items.some(({ type }) => type === 'function_call');
    findings.unshift(
      callsTools
        ? ok('model', `the key works, and ${model} calls tools`)
        : failed('model', `${model} answered, but did not call a tool when told to.`, 'Set `model` to one that can.'),
    );
    return findings;
  } catch (error) {
    signal.throwIfAborted();
    return [failedWith('model', error)];
  }
}
