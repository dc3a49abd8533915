import { messageOf } from '../../contract/errors.ts';
import { connect, type GitHub } from '../../github/client.ts';
import { getRepository } from '../../github/repository.ts';
import type { StoredRun } from '../../store/types.ts';
import type { Attendance, Services } from '../services.ts';
import { RunCheck } from './run-check.ts';
import type { Tokens } from './tokens.ts';

/** Lends a run its tokens and its link, and shows it as a check run. */
export async function attend({ request }: StoredRun, tokens: Tokens, services: Services): Promise<Attendance> {
  const { origin, id, task } = request;
  if (origin.kind !== 'github') throw new Error(`The run ${id} is not on GitHub.`);
  const access = await tokens.accessTo(origin.repository);
  const github = connect(access, origin.repository);
  const runUrl = await linkTo(id, github, services);
  // Verifying makes a check run of its own, which a branch rule can require.
  if (task === 'verify' || request.dryRun) return { github: access, runUrl };

  const check = new RunCheck(github, request, origin.subject, runUrl);
  await check.start().catch((error) => {
    services.log.warn({ runId: id, reason: messageOf(error) }, 'The run goes on without its check run.');
  });
  return { github: access, runUrl, finished: (result) => check.finish(result) };
}

/** Whoever has the link can read the transcript, so by default it is posted only where readers are known. */
async function linkTo(runId: string, github: GitHub, { config, runToken }: Services): Promise<string | undefined> {
  if (!config.publicUrl) return undefined;
  if (!config.publicRunLinks && !(await getRepository(github)).private) return undefined;
  // A browser sends no fragment, so the token stays out of every access log.
  return `${config.publicUrl}/runs/${encodeURIComponent(runId)}#token=${runToken(runId)}`;
}
