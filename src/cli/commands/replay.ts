import { randomUUID } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../contract/errors.ts';
import type { Verdict } from '../../contract/proof.ts';
import { overridesSchema } from '../../contract/request.ts';
import { addUsage, NO_USAGE, type Usage } from '../../contract/usage.ts';
import type { CommitInfo } from '../../git/history.ts';
import { localRemote, readLocal, resolveLocal } from '../../git/local.ts';
import { openMirror } from '../../git/mirror.ts';
import { openLocalRepository } from '../../onboarding/repository.ts';
import { counted } from '../../proof/wording.ts';
import { executeRun } from '../../runs/execute.ts';
import { printable } from '../../runs/terminal.ts';
import { removeFolder } from '../../sandbox/folders.ts';
import { SETTINGS_FILES } from '../../settings/load.ts';
import { parseSettings } from '../../settings/parse.ts';
import { type Host, requireModelKey } from '../../tasks/host.ts';
import { describeDuration, describeSpend } from '../../tasks/report/spend.ts';
import { INTERRUPTED, terminalHost } from '../host.ts';
import type { RunOptions } from '../options.ts';

export interface ReplayOptions extends RunOptions {
  last: number;
  workdir?: string;
  agent?: boolean;
}

/** One line of `--json`. */
interface Replayed {
  commit: string;
  subject: string;
  verdict: Verdict;
  reason: string;
  notes: string[];
  durationMs: number;
  /** The model's attempt. `claimed` is the verdict that its own tests earned. */
  agent?: { solved: boolean; reason: string; claimed?: Verdict; usage: Usage; durationMs: number };
}

const subjectOf = ({ message }: CommitInfo) => message.split('\n', 1)[0] ?? '';

async function replayCommit(host: Host, workdir: string, commit: CommitInfo, options: ReplayOptions) {
  const execute = (task: 'verify' | 'prompt', overrides: object) => {
    const id = randomUUID();
    const origin = { kind: 'folder', workdir, commit: commit.id } as const;
    const request = { id, threadId: id, task, text: commit.message, actor: 'user', origin, overrides };
    return executeRun({ ...request, requestedAt: new Date().toISOString() }, host);
  };
  const { proof, error, durationMs } = await execute('verify', {});
  const { verdict = 'unproven', reason = error ?? '', notes = [] } = proof ?? {};
  const replayed: Replayed = { commit: commit.id, subject: subjectOf(commit), verdict, reason, notes, durationMs };
  // Only a test that fails without the real commit can judge the model's.
  if (!options.agent || verdict !== 'proven') return replayed;
  const attempt = await execute('prompt', {
    ...overridesSchema.parse(options),
    sandboxMode: 'offline',
    approvalPolicy: 'never',
  });
  const solved = attempt.status === 'succeeded';
  const agent = { solved, reason: (!solved && attempt.error) || attempt.summary, claimed: attempt.proof?.verdict };
  return { ...replayed, agent: { ...agent, usage: attempt.usage, durationMs: attempt.durationMs } };
}

function describe({ commit, subject, verdict, reason, notes, agent }: Replayed): string {
  const details = [reason, ...(verdict === 'unproven' ? notes : [])];
  if (agent) {
    const ending = agent.solved ? 'solved it' : `did not solve it. ${agent.reason}`;
    details.push(`The model ${ending} (${describeSpend(agent.usage, agent.durationMs)})`);
  }
  return [`${commit.slice(0, 7)}  ${verdict.padEnd(8)}  ${subject}`, ...details].join(`\n${' '.repeat(9)}`);
}

function summarise(all: readonly Replayed[], withAgent: boolean): string {
  const totalMs = (runs: readonly { durationMs: number }[]) => runs.reduce((sum, run) => sum + run.durationMs, 0);
  const verdicts = ['proven', 'checked', 'unproven'].map(
    (name) => `${all.filter(({ verdict }) => verdict === name).length} ${name}`,
  );
  const summary = `${counted(all.length, 'commit')} in ${describeDuration(totalMs(all))}: ${verdicts.join(', ')}.`;
  if (!withAgent) return summary;
  const attempts = all.flatMap(({ agent }) => agent ?? []);
  const falseClaims = attempts.filter(({ solved, claimed }) => !solved && claimed === 'proven').length;
  const spend = describeSpend(attempts.map(({ usage }) => usage).reduce(addUsage, NO_USAGE), totalMs(attempts));
  return [
    summary,
    `The model solved ${attempts.filter(({ solved }) => solved).length} of the ${attempts.length} proven (${spend}).`,
    ...(falseClaims > 0 ? [`In ${falseClaims}, its own tests proved work that the real ones refuse.`] : []),
  ].join('\n');
}

async function lastCommits({ machine, signal }: Host, root: string, limit: number, folder: string) {
  const head = await resolveLocal(root, machine, 'HEAD');
  if (!head) throw new UserError(`${root} has no commit to replay.`);
  const mirror = await openMirror({ path: join(folder, 'mirror.git'), machine, remote: localRemote(root) });
  const history = await mirror.commits({ head: await mirror.fetch(head, { signal }), limit: limit + 1, signal });
  if (history.length <= limit) {
    const remedy = 'In a shallow clone, run "git fetch --unshallow" first.';
    if (history.length === 1) throw new UserError(`The only commit has no parent to compare it with. ${remedy}`);
    console.error(`The history has only ${counted(history.length - 1, 'commit')} with a parent. ${remedy}`);
  }
  // Oldest first, so that a reused setup holds nothing from a later commit.
  return history.slice(0, -1).reverse();
}

export async function replayCommand(options: ReplayOptions): Promise<number> {
  const terminal = terminalHost({ ...options, json: false });
  const { machine, signal } = terminal;
  const { root, files } = await openLocalRepository(options.workdir ?? '.', machine);
  for (const path of SETTINGS_FILES) parseSettings((await files.read(path)) ?? '', path);
  if (options.agent) requireModelKey(terminal);
  const folder = await mkdtemp(join(tmpdir(), 'pullwright-replay-'));
  const all: Replayed[] = [];
  try {
    const commits = await lastCommits(terminal, root, options.last, folder);
    for (const [index, commit] of commits.entries()) {
      console.error(printable(`[${index + 1}/${commits.length}] ${commit.id.slice(0, 7)} ${subjectOf(commit)}`));
      const host: Host = {
        ...terminal,
        approver: undefined,
        folders: { setups: join(folder, 'setups') },
        // The settings are what is being tried out. Later instructions could give the answer away.
        trustedFiles: (path) =>
          SETTINGS_FILES.some((name) => name === path)
            ? files.read(path)
            : readLocal(root, machine, `${commit.id}^`, path),
      };
      const replayed = await replayCommit(host, root, commit, options);
      if (signal.aborted) break;
      all.push(replayed);
      console.log(options.json ? JSON.stringify(replayed) : printable(describe(replayed)));
    }
  } finally {
    await removeFolder(folder);
  }
  (options.json ? console.error : console.log)(`\n${summarise(all, Boolean(options.agent))}`);
  return signal.aborted ? INTERRUPTED : 0;
}
