import { expect, test } from 'vitest';
import { lastToolOutput, say } from '../fakes/model.ts';
import { shell } from '../fixtures/calculator.ts';
import { tempFolder } from '../support/folders.ts';
import { testModel } from './rig.ts';
import { startServer } from './server-rig.ts';

test("a server holds a run's commands to their share of its cores and disk", async () => {
  const workdir = tempFolder();
  const flood = 'nproc; for i in $(seq 100); do head -c 4000000 /dev/zero >> big; sleep 0.3; done';
  const model = await testModel([shell(flood), say('It was stopped.')]);
  const env = { PULLWRIGHT_WORKDIR_ROOTS: workdir, PULLWRIGHT_CPUS_PER_RUN: '1', PULLWRIGHT_DISK_GB_PER_RUN: '0.005' };
  const { client } = await startServer({ model, env });
  const { id } = await client.createRun({ workdir, task: 'Write.', permissionMode: 'workspace-write' });
  expect(await client.waitForRun(id)).toMatchObject({ status: 'succeeded' });
  expect(lastToolOutput(model.requests[1])).toMatch(/^Killed at the disk limit.*\n1$/);
});
