import type { FolderOrigin } from '../../contract/request.ts';
import { openInPlace } from '../../workspace/in-place.ts';
import { newFolder } from '../run.ts';
import { makeChange, type Work, workSchema } from '../session/change.ts';
import type { Task } from '../task.ts';
import { sayPrompt } from './converse.ts';

/** Works in the caller's own folder, and leaves the change there. */
export const promptInPlace = ({ workdir }: FolderOrigin): Task<Work> => ({
  conclusion: workSchema,

  async work(run) {
    const { host, settings, permissionMode, emit, signal } = run;
    const { policy, machine } = host;
    const folder = await newFolder(run, 'in-place');
    const workspace = await openInPlace({ workdir, settings, permissionMode, policy, machine, folder, emit, signal });
    try {
      const place = { workspace, permissionMode, commit: await workspace.head(), inPlace: true };
      return await makeChange(run, place, {}, (say) => sayPrompt(run, say));
    } finally {
      await workspace.close();
    }
  },

  publish: async (_run, work) => (await import('../report/parts.ts')).answerReport(work),
});
