import { WITH_CI } from '../fixtures/ci.ts';
import { BOT, polling, startWorld } from './rig.ts';

/** A world whose calculator has a workflow. `report` hands a finished run to the Action. */
export async function startCiWorld({ files, ...options } = {}) {
  const world = await startWorld({ files: { ...WITH_CI, ...files }, ...options });
  const { repo } = world;
  return {
    ...world,
    report: (run) => world.deliver(repo.events.workflowRun(run), polling(0.5)),
    /** The bodies of our comments on a pull request. */
    said: (pull) => repo.comments(pull.number, BOT).map(({ body }) => body),
  };
}
