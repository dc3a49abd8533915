import type { Settings } from '../../contract/settings.ts';
import { FILL_IN_THE_PLACEHOLDER, isForeignAddress, isPlaceholder, PLACEHOLDER } from '../address.ts';
import { EXAMPLES } from '../examples.ts';
import { asWatched, parseWorkflow, type Use, type Workflow } from '../workflows.ts';
import { type Finding, failed, ok, warning } from './finding.ts';

const LEVELS = ['none', 'read', 'write'];

function neededBy({ purpose }: Use): Record<string, string> {
  if (purpose === 'prompt') return { contents: 'read' };
  const permissions = parseWorkflow(purpose, EXAMPLES[purpose])?.uses[0]?.permissions;
  // Only CI that reports commit statuses needs that one.
  const { statuses: _, ...needed } = typeof permissions === 'object' ? permissions : {};
  return needed;
}

function lacking(use: Use): string[] {
  const { permissions: given } = use;
  // With no `permissions`, a new repository gives a job this much.
  const levelOf = (scope: string) =>
    typeof given === 'string' ? given.replace('-all', '') : ((given ?? { contents: 'read' })[scope] ?? 'none');
  return Object.entries(neededBy(use))
    .filter(([scope, level]) => LEVELS.indexOf(levelOf(scope)) < LEVELS.indexOf(level))
    .map(([scope, level]) => `\`${scope}: ${level}\``);
}

function wrongAddress(path: string, { address }: Use): Finding[] {
  if (isPlaceholder(address)) {
    const remedy = address.startsWith(PLACEHOLDER) ? FILL_IN_THE_PLACEHOLDER : 'Name the organisation that shares it.';
    return [failed('workflow', `${path} still has the placeholder ${address}.`, remedy)];
  }
  if (!isForeignAddress(address)) return [];
  const remedy = "Name your own copy of Pullwright in `uses`. If that step has ever run, replace the model's key.";
  return [failed('workflow', `${path} hands its key and token to ${address}, which is another project's.`, remedy)];
}

function wrongPrefix(path: string, { purpose, branchPrefixes }: Use, settings?: Settings): Finding[] {
  if (!settings || purpose !== 'commands') return [];
  const prefix = settings.pullRequests.branchPrefix;
  if (!branchPrefixes) {
    const problem = `${path} calls a shared workflow, which cannot be seen from here, and the branch prefix is "${prefix}".`;
    const remedy = "Check that the `startsWith` of that workflow's `if` admits it.";
    return prefix.toLowerCase().startsWith('agent') ? [] : [warning('workflow', problem, remedy)];
  }
  const [expected] = branchPrefixes;
  if (expected === undefined) return [];
  if (branchPrefixes.some((each) => `${prefix}issue-`.toLowerCase().startsWith(each.toLowerCase()))) return [];
  const problem = `${path} expects our branches to start with "${expected}", and \`pullRequests.branchPrefix\` is "${prefix}", so requested changes start nothing.`;
  // Without the slash, it also covers the name that stands in where git cannot create the usual one.
  return [
    failed('workflow', problem, `Write '${prefix.replace(/\/.*/, '')}' in the \`startsWith\` of the job's \`if\`.`),
  ];
}

function problemsOf(path: string, use: Use, settings?: Settings): Finding[] {
  const problems = [...wrongAddress(path, use), ...wrongPrefix(path, use, settings)];
  const missing = use.ownToken ? [] : lacking(use);
  if (missing.length > 0) {
    const remedy = `Add ${missing.join(', ')} under the job's \`permissions\`.`;
    problems.push(
      use.permissions
        ? failed('workflow', `${path} gives its token too few permissions.`, remedy)
        : warning('workflow', `${path} leaves its token's permissions to the repository's default.`, remedy),
    );
  }
  if (!use.hasKey && use.purpose !== 'verify') {
    const remedy = `Add \`openai-api-key: \${{ secrets.OPENAI_API_KEY }}\` under \`with\`.`;
    problems.push(failed('workflow', `${path} passes no key for the model.`, remedy));
  }
  return problems;
}

function unknownNames({ path, watches }: Workflow, all: readonly Workflow[]): Finding[] {
  const known = all.flatMap(({ name }) => [name, asWatched(name)]);
  const unknown = watches.filter((name) => !known.includes(name) && !name.includes('*'));
  if (unknown.length === 0) return [];
  const ci = all.filter(({ isCi }) => isCi).map(({ name }) => JSON.stringify(asWatched(name)));
  const remedy = `List your CI workflows under \`workflows\`: ${ci.join(', ') || 'there is none yet'}.`;
  return [failed('workflow', `${path} watches "${unknown.join('", "')}", and no workflow has that name.`, remedy)];
}

/** Reads the workflows that run Pullwright for what would stop them. */
export function checkWorkflows(
  all: readonly Workflow[],
  unreadable: readonly string[],
  settings?: Settings,
): Finding[] {
  const ours = all.filter(({ uses }) => uses.length > 0);
  const findings = [
    ...unreadable.map((path) => warning('workflow', `${path} is not a valid workflow.`, 'Check it with actionlint.')),
    ...ours.flatMap((workflow) => {
      const { path, uses } = workflow;
      const problems = [...uses.flatMap((use) => problemsOf(path, use, settings)), ...unknownNames(workflow, all)];
      const token = uses.every(({ ownToken }) => ownToken) ? 'brings its own token' : 'has the permissions it needs';
      return problems.length > 0 ? problems : ok('workflow', `${path} ${token}`);
    }),
  ];
  if (ours.length === 0) {
    return [
      ...findings,
      warning('workflow', 'None runs Pullwright.', 'Run `pullwright init`, unless the App serves you.'),
    ];
  }
  const reviews = ours.some(({ uses }) => uses.some(({ purpose }) => purpose === 'review'));
  if (settings && settings.review.auto !== 'never' && !reviews) {
    findings.push(
      warning('workflow', 'None starts the reviews of `review.auto`.', 'Run `pullwright init --with review`.'),
    );
  }
  return findings;
}
