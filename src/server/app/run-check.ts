import { z } from 'zod';
import type { RunRequest, Subject } from '../../contract/request.ts';
import type { RunResult } from '../../contract/result.ts';
import type { CheckReport } from '../../github/checks.ts';
import type { GitHub } from '../../github/client.ts';
import { branchHead } from '../../github/repository.ts';
import { type CheckContent, checkNameOf, describeCheck, hadNothingToDo, type Role } from './check-report.ts';

const WORKING = { title: 'Working', summary: 'Comment `/agent stop` to end the run.' };

const commitSchema = z.object({ tree: z.object({ sha: z.string() }) });

type WriteCheckRun = (report: CheckReport) => Promise<unknown>;

/** Shows one run as a check run: on the pull request's head while it works, and on the commit that it pushes. */
export class RunCheck {
  readonly #github: GitHub;
  readonly #request: RunRequest;
  readonly #subject: Subject;
  readonly #write: WriteCheckRun;
  /** The head when the run began, which has moved on from the pinned one if the run had to wait. */
  #read: string | undefined;

  constructor(github: GitHub, request: RunRequest, subject: Subject, write: WriteCheckRun) {
    this.#github = github;
    this.#request = request;
    this.#subject = subject;
    this.#write = write;
  }

  /** Each failing job starts an investigation, and a check run with nothing to say would hide the diagnosis. */
  get #waitsForNews(): boolean {
    return this.#request.automatic && this.#request.task === 'investigate';
  }

  async start(): Promise<void> {
    const subject = this.#subject;
    if (subject.kind !== 'pull') return;
    // Always on the pinned commit, where a restarted run is sure to find it again.
    if (!this.#waitsForNews) await this.#show(subject.headSha, WORKING);
    if (!subject.fork) this.#read = await branchHead(this.#github, subject.headRef);
  }

  async finish(result: RunResult): Promise<void> {
    if (this.#waitsForNews && hadNothingToDo(result)) return;
    const subject = this.#subject;
    const show = (commit: string, role: Role) => this.#show(commit, describeCheck(this.#request, result, role));
    const pushed = await this.#commitWithChange(result);
    if (subject.kind === 'pull') {
      const read = this.#read ?? subject.headSha;
      if (subject.headSha !== (pushed ?? read) && !this.#waitsForNews) await show(subject.headSha, 'superseded');
      if (!pushed) await show(read, 'read');
    }
    if (pushed) await show(pushed, 'holds');
  }

  /** The branch's head, unless someone has pushed since: a verdict holds only for the tree that was proved. */
  async #commitWithChange({ branch, proof }: RunResult): Promise<string | undefined> {
    const { octokit, repo } = this.#github;
    const head = branch && (await branchHead(this.#github, branch));
    if (!head || !proof) return head;
    const { tree } = commitSchema.parse((await octokit.rest.git.getCommit({ ...repo, commit_sha: head })).data);
    return tree.sha === proof.tree ? head : undefined;
  }

  async #show(headSha: string, content: CheckContent): Promise<void> {
    const { id, task } = this.#request;
    await this.#write({ ...content, name: checkNameOf(task), headSha, externalId: id });
  }
}
