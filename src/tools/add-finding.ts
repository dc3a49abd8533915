import { ToolRefusal } from '../agent/toolbox.ts';
import { findingSchema } from './context.ts';
import { defineTool } from './tool.ts';

export const addFinding = defineTool({
  name: 'add_finding',
  description: 'In a review: record one defect, at lines of the new file.',
  input: findingSchema,
  isIndependent: () => false,
  async run(finding, scope) {
    if (!scope.addFinding) throw new ToolRefusal('This task takes no findings. Put what you found in your summary.');
    return scope.addFinding(finding);
  },
});
