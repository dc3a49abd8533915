import type { Settings } from '../../contract/settings.ts';
import { createModelClient, type ModelClientOptions } from '../../model/client.ts';
import { type Finding, failed, failedWith, ok, skipped, warning } from './finding.ts';

const PATIENCE = { attempts: 2, totalDelayMs: 5000, idleMs: 60_000 };
const ANY_TOKENS = { inputTokens: 1, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 1 };

const READY_TOOL = {
  name: 'ready',
  description: 'Says that you are ready.',
  parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
  strict: true,
};

/** Sends one small request, since only a call shows that the key, the model and its tool calls work together. */
export async function checkModel(
  access: ModelClientOptions,
  { model = 'gpt-6.1-sol', effort, limits }: Settings,
  signal: AbortSignal,
): Promise<Finding[]> {
  if (!access.apiKey) {
    return [skipped('model', `${model} was not tried.`, 'Set OPENAI_API_KEY, and OPENAI_BASE_URL for another server.')];
  }
  const findings: Finding[] = [];
  try {
    const session = createModelClient({ ...access, patience: PATIENCE }).open(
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
    if ((await session.facts()).cost(ANY_TOKENS) === null) {
      const remedy = `\`limits.tokens\` (now ${limits.tokens}) bounds a run in its place.`;
      findings.push(warning('price', `That of ${model} is unknown, so \`limits.usd\` cannot hold.`, remedy));
    }
    return findings;
  } catch (error) {
    signal.throwIfAborted();
    return [failedWith('model', error)];
  }
}
