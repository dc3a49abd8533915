import { dirname } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../contract/errors.ts';
import { initialise } from '../../onboarding/init/init.ts';
import { installedFrom } from '../../onboarding/init/installed-from.ts';
import { describeInit } from '../../onboarding/init/report.ts';
import { openLocalRepository } from '../../onboarding/repository.ts';
import { printable } from '../../runs/terminal.ts';

const extraSchema = z.enum(['verify', 'review', 'chore', 'ci']);

export interface InitOptions {
  workdir?: string;
  action?: string;
  with?: string[];
  force?: boolean;
}

export async function initCommand({ workdir = '.', action, with: lists = [], force = false }: InitOptions) {
  const { data: extras } = extraSchema.array().safeParse(
    lists
      .join()
      .split(/[\s,]+/)
      .filter(Boolean),
  );
  if (!extras) throw new UserError(`--with takes ${extraSchema.options.join(', ')}, separated by commas.`);
  const machine = { env: process.env, hiddenPaths: [] };
  const repository = await openLocalRepository(workdir, machine);
  const serverUrl = repository.origin?.serverUrl ?? 'https://github.com';
  // The bundle lies in the package's `dist`.
  const source = await installedFrom(dirname(import.meta.dirname), serverUrl, machine);
  const result = await initialise(repository, { action, installedFrom: source, extras, force });
  console.log(printable(describeInit(result, repository.origin)));
  return 0;
}
