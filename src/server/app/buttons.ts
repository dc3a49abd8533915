import { z } from 'zod';
import { asData } from '../../agent/untrusted.ts';
import type { RunRequest } from '../../contract/request.ts';
import { getCheckRun, listAnnotations } from '../../github/checks.ts';
import type { GitHub } from '../../github/client.ts';
import { findPull } from '../../github/pulls.ts';
import { placeOf } from '../../proof/wording.ts';
import { FIX_BUTTON } from '../../tasks/verify/check.ts';
import type { Command } from '../../triggers/command.ts';
import { type Decision, done, type TriggerContext } from '../../triggers/decision.ts';
import { handleCommand } from '../../triggers/handle.ts';
import { loginSchema, pullSubjectOf } from '../../triggers/payloads.ts';

const MAX_EVIDENCE_LENGTH = 12_000;
/** The tasks that need no words of the person's, so that "Re-run" can ask for them once their run is forgotten. */
const REPEATABLE_TASKS = ['fix', 'review', 'verify', 'investigate'] as const;

export const pressSchema = z.object({
  action: z.enum(['requested_action', 'rerequested']),
  requested_action: z.object({ identifier: z.string() }).optional(),
  sender: loginSchema,
  check_run: z.object({
    id: z.int(),
    name: z.string(),
    head_sha: z.string(),
    app: z.object({ id: z.int() }),
    check_suite: z.object({ head_branch: z.string().nullish() }),
  }),
});

type Press = z.infer<typeof pressSchema>;

/** What the run behind a check run was asked. */
export type Asked = Pick<RunRequest, 'task' | 'text'>;

/** A press of "Fix this" or "Re-run" on a check run of ours counts as that person's command on the pull request. */
export async function onButton(press: Press, context: TriggerContext, asked?: Asked): Promise<Decision> {
  const { github } = context;
  const command = await commandOf(press, github, asked);
  if (!command) return done('The button asks for nothing that can be done.');
  const { head_sha: sha, check_suite } = press.check_run;
  const branch = check_suite.head_branch;
  // A fork is found only by the commit that the person was looking at.
  const pull =
    (branch ? await findPull(github, { branch, sha }) : undefined) ??
    (await findPull(github, { sha })) ??
    (branch ? await findPull(github, { branch }) : undefined);
  if (!pull) return done('The check run belongs to no open pull request.');
  const requestedAt = new Date().toISOString();
  return handleCommand(context, { command, actor: press.sender, requestedAt, subject: pullSubjectOf(pull) });
}

async function commandOf(press: Press, github: GitHub, asked: Asked | undefined): Promise<Command | undefined> {
  const { action, requested_action, check_run } = press;
  if (action === 'rerequested') {
    if (asked && asked.task !== 'prompt') return { name: asked.task, text: asked.text };
    const name = REPEATABLE_TASKS.find((task) => check_run.name.toLowerCase().endsWith(task));
    return name && { name, text: '' };
  }
  if (requested_action?.identifier !== FIX_BUTTON.identifier) return undefined;
  const [check, annotations] = await Promise.all([
    getCheckRun(github, check_run.id),
    listAnnotations(github, check_run.id),
  ]);
  const places = annotations.map(
    (place) => `${placeOf(place)}: ${[place.title, place.message].filter(Boolean).join(': ')}`,
  );
  // It quotes a model and logs, so it does not gain the authority of whoever pressed.
  const evidence = [check.title, ...places, check.summary].join('\n\n').slice(0, MAX_EVIDENCE_LENGTH).toWellFormed();
  const instruction = `Mend what the check "${check.name}" found on commit ${check.headSha.slice(0, 7)}.`;
  return { name: 'fix', text: `${instruction}\n\n${asData('check run', evidence)}` };
}
