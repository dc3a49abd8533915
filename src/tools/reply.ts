import { ToolRefusal } from '../agent/toolbox.ts';
import { replySchema } from './context.ts';
import { defineTool } from './tool.ts';

export const reply = defineTool({
  name: 'reply',
  description: 'Answer a review thread. Resolve it only if you mended it.',
  input: replySchema,
  isIndependent: () => false,
  async run(answer, scope) {
    if (!scope.reply) throw new ToolRefusal('This task has no review threads. Put your answer in your summary.');
    return scope.reply(answer);
  },
});
