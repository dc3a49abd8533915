import { randomUUID } from 'node:crypto';
import { ToolRefusal } from '../agent/toolbox.ts';
import type { ApprovalRequest } from '../contract/approval.ts';
import type { ToolContext } from './context.ts';

/** A request that nobody answered, which ends the run as `blocked`. */
export interface Block {
  request: ApprovalRequest;
  cause: 'expired' | 'no-approver';
}

type Question = Pick<ApprovalRequest, 'tool' | 'action'> & Partial<Pick<ApprovalRequest, 'reason' | 'hosts' | 'write'>>;

/** Applies `approvalPolicy`. An answer covers one call and is never remembered. */
export class Approvals {
  blockedBy: Block | undefined;
  readonly #context: ToolContext;

  constructor(context: ToolContext) {
    this.#context = context;
  }

  /** Refuses a call that may not go ahead. Returns whether a person was asked. */
  async require({ reason = '', hosts = [], write = false, ...call }: Question, signal: AbortSignal): Promise<boolean> {
    const { settings, approver, emit } = this.#context;
    if (hosts.length === 0 && !write && settings.approvalPolicy !== 'always') return false;
    if (settings.approvalPolicy === 'never') {
      throw new ToolRefusal(
        'Not run: approvalPolicy is never, so no more access can be granted. ' +
          'Work without it, or submit as blocked and say what you need.',
      );
    }
    const request = { id: randomUUID(), ...call, reason, hosts, write };
    if (!approver) return this.#block({ request, cause: 'no-approver' });

    emit('approval.requested', request);
    const decision = await approver(request, signal);
    emit('approval.answered', { id: request.id, decision });
    if (decision === 'expired') return this.#block({ request, cause: 'expired' });
    if (decision === 'denied') {
      throw new ToolRefusal('Not run: a person denied this. Respect that: work without it, or submit as blocked.');
    }
    return true;
  }

  #block(block: Block): never {
    this.blockedBy = block;
    const why = block.cause === 'expired' ? 'nobody answered in time' : 'there is nobody to ask';
    throw new ToolRefusal(`Not run: this needs approval and ${why}. The run ends here as blocked; your work is kept.`);
  }
}
