import { FILL_IN_THE_PLACEHOLDER, formatAddress, isPlaceholder } from '../address.ts';
import { addTheKey, letActionsOpenPulls, type Origin } from '../repository.ts';
import type { FileResult, InitResult } from './init.ts';

const WRITTEN = ['wrote', 'replaced', 'filled'];

function noteOn({ what, fate }: FileResult, watched: readonly string[]): string {
  if (fate === 'kept') return what === 'settings' ? 'yours' : 'differs from ours; --force replaces it';
  if (fate === 'covered') return `already runs Pullwright for ${what}`;
  return {
    commands: 'answers /agent in comments',
    ci: `diagnoses failures of ${watched.join(', ') || 'CI outside Actions'}`,
    verify: 'proves every pull request, with no model',
    review: 'reviews pull requests unasked',
    chore: 'does a chore every Monday',
    prompt: 'runs a prompt',
    settings: 'every setting, explained',
  }[what];
}

function describeProject({ project, watched, unreadable }: InitResult): string[] {
  const checks = project.checks([]);
  return [
    project.ecosystems.length > 0 ? `Found ${project.ecosystems.join(', ')}.` : 'Found no known build tool.',
    ...project.setup.map((command) => `  setup  ${command}`),
    ...checks.map((command) => `  check  ${command}`),
    ...unreadable.map((path) => `Skipped ${path}, which is not a valid workflow.`),
    ...(watched.length > 0
      ? []
      : ['Found no CI workflow to watch. Run init again once there is one, or give --with ci for other CI.']),
  ];
}

function remainingSteps({ project, address, bots, files }: InitResult, origin: Origin | undefined): string[] {
  const isNew = (name: FileResult['what']) => files.some(({ what, fate }) => what === name && fate === 'wrote');
  const settings = files.find(({ what }) => what === 'settings')?.path;
  const steps = [
    isPlaceholder(address.repository) &&
      `The workflows hold the placeholder ${address.repository}, and cannot run yet. ${FILL_IN_THE_PLACEHOLDER}`,
    project.checks([]).length === 0 && isNew('settings') && `Set \`setup\`, \`test\` and \`checks\` in ${settings}.`,
    isNew('review') && !isNew('settings') && `Set \`review.auto\` to \`agents\` or \`all\` in ${settings}.`,
    bots.length > 0 &&
      `To have failing dependency bumps repaired, set \`ci.bots\` to ${JSON.stringify(bots)} in ${settings}.`,
    isNew('chore') && "Write your own task under `command` in the chore's workflow.",
    addTheKey(origin),
    letActionsOpenPulls(origin),
    'Run `pullwright doctor`, which tries the setup and the checks in the sandbox.',
    'Commit .github and get it onto the default branch.',
    isNew('verify') && 'To make the proof binding, require the check "verify" in a branch rule.',
    'Comment `/agent fix` on an issue.',
  ];
  return steps.filter((step) => step !== false);
}

export function describeInit(result: InitResult, origin: Origin | undefined): string {
  const width = Math.max(...result.files.map(({ path }) => path.length));
  const files = result.files.map((file) => {
    const verb = file.fate === 'covered' ? 'kept' : file.fate;
    return `${verb.padEnd(9)}  ${file.path.padEnd(width)}  ${noteOn(file, result.watched)}`;
  });
  const steps = remainingSteps(result, origin).map((step, index) => `  ${index + 1}. ${step}`);
  const { address } = result;
  const wroteAddress = result.files.some(({ what, fate }) => what !== 'settings' && WRITTEN.includes(fate));
  if (wroteAddress && !isPlaceholder(address.repository))
    files.push(`The Action comes from ${formatAddress(address)}.`);
  return [describeProject(result), files, ['What remains:', ...steps]].map((lines) => lines.join('\n')).join('\n\n');
}
