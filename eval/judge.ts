import { join } from 'node:path';
import { execa } from 'execa';
import { CHECKS } from './checks.ts';

/** Whether the package in the folder passes its bug's check. A model wrote it, so it gets no network and writes nothing. */
export async function passesCheck({ spec }, folder) {
  const program = `
    import assert from 'node:assert/strict';
    import subject from ${JSON.stringify(join(folder, 'index.js'))};
    (${CHECKS[spec]})(subject, assert);
    console.log('passed');`;
  const confined = [
    '--ro-bind',
    '/',
    '/',
    '--proc',
    '/proc',
    '--unshare-all',
    '--cap-drop',
    'ALL',
    '--die-with-parent',
  ];
  const node = [process.execPath, '--permission', `--allow-fs-read=${folder}`, '--input-type=module', '-e', program];
  const options = { reject: false, timeout: 20_000, extendEnv: false, env: { PATH: process.env.PATH } };
  return (await execa('bwrap', [...confined, ...node], options)).stdout.endsWith('passed');
}
