import { expect, onTestFinished } from 'vitest';
import { createBudget } from '../../src/agent/budget.ts';
import { openConversation } from '../../src/agent/conversation.ts';
import { limitsSchema } from '../../src/contract/settings.ts';
import { createModelClient } from '../../src/model/client.ts';
import { MODEL_KEY, startModel } from '../fakes/model.ts';
import { isJsonObject } from '../fakes/model-rules.ts';

export const CONTEXT = {
  instructions: 'Prefer small changes.',
  permissions: 'You may write.',
  agentsMd: 'Use tabs.',
  environment: 'Commit abc.',
};

export const NEVER = new AbortController().signal;

const parameters = { type: 'object', properties: {}, required: [], additionalProperties: false };

/** Tools are functions from arguments to a result or its text. Those whose names begin with `read` are independent. */
const toolboxOf = (tools, ran) => ({
  specs: Object.keys(tools).map((name) => ({ name, description: `The ${name} tool.`, parameters, strict: true })),
  isIndependent: ({ name }) => name.startsWith('read'),
  async call(call, signal) {
    ran.push(call);
    if (!isJsonObject(call.arguments)) return { text: 'Not JSON.', ok: false };
    const result = (await tools[call.name]?.(JSON.parse(call.arguments), signal)) ?? { text: 'Unknown.', ok: false };
    return typeof result === 'string' ? { text: result, ok: true } : result;
  },
});

/** A conversation with a scripted model. The test fails if the model saw a request that the real API would refuse. */
export async function rig(
  script,
  { tools = { echo: ({ text }) => text }, api, server, client, limits, ...options } = {},
) {
  const model = await startModel(script, server);
  onTestFinished(async () => {
    await model.close();
    expect(model.problems).toEqual([]);
  });
  const events = [];
  const ran = [];
  const budget = createBudget({ limits: limitsSchema.parse(limits ?? {}) });
  const open = (more = {}) =>
    openConversation({
      client: createModelClient({
        apiKey: MODEL_KEY,
        baseUrl: model.url,
        api,
        retryPolicy: { firstDelayMs: 1 },
        ...client,
      }),
      model: 'gpt-6.1-sol',
      effort: 'medium',
      cacheKey: 'owner',
      toolbox: toolboxOf(tools, ran),
      budget,
      context: CONTEXT,
      emit: (type, data) => events.push({ type, data }),
      ...options,
      ...more,
    });
  const conversation = open();
  return {
    model,
    budget,
    conversation,
    open,
    ran,
    events,
    emitted: (type) => events.filter((event) => event.type === type).map(({ data }) => data),
    ask: (text = 'Fix it.', signal = NEVER) => conversation.say({ text }, signal),
  };
}
