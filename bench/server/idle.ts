import { setTimeout as sleep } from 'node:timers/promises';
import { memoryMiB, round } from './stage.ts';

/** A server with the App and the API on, ten seconds after it started. */
export async function measureIdle(stage) {
  const [server, bare] = await Promise.all([stage.start('serve'), stage.startBare()]);
  await sleep(10_000);
  const [residentMiB, bareNodeMiB] = [memoryMiB(server), memoryMiB(bare)];
  return { met: residentMiB < 150, residentMiB, bareNodeMiB, ratio: round(residentMiB / bareNodeMiB) };
}
