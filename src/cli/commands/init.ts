import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';
import { initialise } from '../../onboarding/init/init.ts';
import { describeInit } from '../../onboarding/init/report.ts';
import { openLocalRepository } from '../../onboarding/repository.ts';
import { printable } from '../../runs/terminal.ts';

const extraSchema = z.enum(['verify', 'review', 'chore']);

export interface InitOptions {
  workdir?: string;
  action?: string;
  with?: string;
  force?: boolean;
}

export async function initCommand({ workdir = '.', action, with: list = '', force = false }: InitOptions) {
  const { data: extras } = extraSchema.array().safeParse(list.split(/[\s,]+/).filter(Boolean));
  if (!extras) throw new UserError(`--with takes ${extraSchema.options.join(', ')}, separated by commas.`);
  const repository = await openLocalRepository(workdir, { env: process.env, hiddenPaths: [] });
  console.log(printable(describeInit(await initialise(repository, { action, extras, force }), repository.origin)));
  return 0;
}
