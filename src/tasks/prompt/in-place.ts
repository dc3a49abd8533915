import type { FolderOrigin } from '../../contract/request.ts';
import { openInPlace } from '../../workspace/in-place.ts';
import { newFolder } from '../run.ts';
import { type Work, workSchema } from '../session/work.ts';
import type { Task } from '../task.ts';
import { sayPrompt } from './converse.ts';

const loadAgent = () => import('../session/change.ts');

/** Works in the caller's own folder, and leaves the change there. */
export const promptInPlace = ({ workdir }: FolderOrigin): Task<Work> => ({
  conclusion: workSchema,

  async work(run) {
    const { settings, permissionMode, emit, signal } = run;
    const { policy, machine } = run.workspaceHost;
    const folder = await newFolder(run, 'in-place');
    const options = { workdir, settings, permissionMode, policy, machine, folder, emit, signal };
    const workspace = await openInPlace({ ...options, meanwhile: loadAgent });
    try {
      const workingCopy = { workspace, permissionMode, commit: await workspace.head(), inPlace: true };
      const { makeChange } = await loadAgent();
      return await makeChange(run, workingCopy, {}, (say) => sayPrompt(run, say));
    } finally {
      await workspace.close();
    }
  },

  publish: async (_run, work) => (await import('../report/parts.ts')).answerReport(work),
});
