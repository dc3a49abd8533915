import type { Project } from '../ecosystems/types.ts';
import { networkFor } from '../sandbox/network.ts';
import { registryAccess } from '../sandbox/registries.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { lend, type Mounts, open } from './sandboxes.ts';
import { runScript } from './script.ts';
import type { WorkspaceOptions } from './types.ts';

interface Installing {
  mounts: Mounts;
  project: Project;
  /** Only for manifests that the model has had no hand in. */
  first?: { env: Readonly<Record<string, string>> | undefined };
}

const WRITE_UNLESS_PRESENT = '[ -e "$HOME/$1" ] || { mkdir -p "$(dirname "$HOME/$1")" && cat >"$HOME/$1"; }';

const TOOLS = {
  javascript: /\b(np[mx]|pnpm|yarn|bun|corepack)\b/,
  python: /\b(pip[3x]?|pipenv|uvx?|poetry|pdm|hatch|python3?)\b/,
  go: /\bgo\b/,
  rust: /\bcargo\b/,
  java: /\b(maven|mvnw?|gradlew?)\b/,
};
const CALLS_A_SCRIPT = /(^|[;&|])\s*((make|just|task|(ba)?sh)\s|[\w.-]+\/)/m;

/** Asking a package manager for its hosts takes up to a second, so only those that setup may run are asked. */
function languagesOf({ ecosystems, setup }: Project): string[] {
  const text = [...ecosystems, ...setup].join('\n');
  const anyMayRun = setup.some((command) => CALLS_A_SCRIPT.test(command));
  return Object.entries(TOOLS).flatMap(([language, tools]) => (anyMayRun || tools.test(text) ? language : []));
}

/** Lends a sandbox that reaches the hosts of the machine's own package managers, and those that the settings allow. */
export async function withPackageManagers<Result>(
  options: WorkspaceOptions,
  { mounts, project, first }: Installing,
  use: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const allowed = networkFor(options.settings, options.policy);
  const registries = await registryAccess(options.machine, languagesOf(project));
  const network = {
    public: Boolean(first),
    hosts: allowed.hosts,
    privateHosts: [...allowed.privateHosts, ...registries.hosts],
  };
  const env = { ...registries.env, ...project.env, ...first?.env };
  return lend(open(options, mounts, { network, env }), async (sandbox) => {
    for (const [path, stdin] of Object.entries(registries.homeFiles)) {
      await runScript(sandbox, 'configure a package manager', { text: WRITE_UNLESS_PRESENT, args: [path], stdin });
    }
    return use(sandbox);
  });
}
