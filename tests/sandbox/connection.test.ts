import { expect, test } from 'vitest';
import { Connection } from '../../src/sandbox/connection.ts';

test.each([
  ['is not JSON', 'echo nonsense'],
  ['has the wrong shape', `echo '{"call":1,"result":{"head":1}}'`],
  ['never ends', 'exec cat /dev/zero'],
])('an executor whose reply %s is ended', async (_how, reply) => {
  const args = ['-c', `read request; ${reply}; read more`];
  const connection = new Connection({ program: '/bin/sh', args, env: { PATH: '/usr/bin:/bin' } });
  await expect(connection.call('take', { id: 1 })).rejects.toMatchObject({ code: 'SANDBOX_LOST' });
  await connection.ended;
  expect(connection.alive).toBe(false);
});
