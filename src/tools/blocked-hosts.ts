import type { Settings } from '../contract/settings.ts';
import type { ToolContext } from './context.ts';

/** A command may try any number of names, and the report is for people. */
const MAX_REPORTED = 10;

/** Tells the model of hosts that it could not reach each time, and the person once. */
export class BlockedHosts {
  readonly #context: ToolContext;
  readonly #reported = new Set<string>();

  constructor(context: ToolContext) {
    this.#context = context;
  }

  /** Returns the lines for the model. */
  report(hosts: readonly string[]): string[] {
    const { settings, emit } = this.#context;
    const named = [...new Set(hosts)].slice(0, MAX_REPORTED);
    if (named.length === 0) return [];
    const remedy = settings.sandboxMode === 'offline' ? 'set `sandboxMode: allow-list` and add' : 'add';
    for (const host of named) {
      if (this.#reported.has(host) || this.#reported.size === MAX_REPORTED) continue;
      this.#reported.add(host);
      emit('run.notice', {
        text: `The sandbox blocked \`${host}\`. To allow it, ${remedy} it to \`network.allow\` in \`.github/agent.yml\`.`,
      });
    }
    return [`Blocked by the sandbox: ${named.join(', ')} (setting: network.allow). ${adviceFor(settings)}`];
  }
}

function adviceFor({ sandboxMode, approvalPolicy }: Settings): string {
  if (sandboxMode === 'offline') return 'This run is offline: work without the network.';
  const otherwise = approvalPolicy === 'never' ? 'work without it' : 'ask with needs.hosts';
  return `For a dependency use needs.packages; otherwise ${otherwise}.`;
}
