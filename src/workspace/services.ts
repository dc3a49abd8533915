import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../contract/settings.ts';
import type { Exit, Sandbox } from '../sandbox/types.ts';
import { textOf } from './script.ts';
import { describeExit, SetupFailure } from './setup.ts';

const READY_SECONDS = 60;
const POLL_MS = 100;
/** A service with no `ready` command gets this long to show that it cannot start. */
const GRACE_MS = 500;

export async function startService(
  sandbox: Sandbox,
  name: string,
  service: Settings['services'][string],
  signal: AbortSignal,
) {
  const running = await sandbox.start({ cmd: service.start });
  let exit: Exit | undefined;
  const exited = running.exited.then((ended) => {
    exit = ended;
  });
  const failure = async (problem: string) =>
    new SetupFailure({
      command: service.start,
      problem,
      output: textOf(await running.takeOutput()),
      remedy: `Check \`services.${name}\` in .github/agent.yml.`,
    });

  if (!service.ready) await Promise.race([exited, sleep(GRACE_MS)]);
  const deadline = Date.now() + READY_SECONDS * 1000;
  for (;;) {
    if (exit && exit.code !== 0) throw await failure(describeExit(exit));
    if (!service.ready) return;
    const timeoutMs = deadline - Date.now();
    if (timeoutMs <= 0) throw await failure(`was not ready after ${READY_SECONDS} seconds`);
    if ((await sandbox.run({ cmd: service.ready, timeoutMs, signal })).code === 0) return;
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** In the order written, since one may need another. They end with the sandbox. */
export async function startServices(
  sandbox: Sandbox,
  { services }: Pick<Settings, 'services'>,
  signal: AbortSignal,
): Promise<void> {
  for (const [name, service] of Object.entries(services)) await startService(sandbox, name, service, signal);
}
