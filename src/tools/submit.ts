import { submissionSchema } from './context.ts';
import { defineTool } from './tool.ts';

export const submit = defineTool({
  name: 'submit',
  description: 'Hand in your result. For a change, the host answers with its proof; you may mend it and submit again.',
  input: submissionSchema,
  isIndependent: () => false,
  async run(submission, scope) {
    // The change's events come before its proof's.
    await scope.fileChanges.flush();
    return scope.submit(submission, scope.signal);
  },
});
