import { ECOSYSTEMS } from '../../ecosystems/list.ts';
import type { Project } from '../../ecosystems/types.ts';
import { type Finding, failed, ok, skipped, warning } from './finding.ts';

/** The recipe that a run would follow, with where each line came from, and what was left out. */
export function describeRecipe(project: Project): Finding[] {
  const { toolchains, env, services, leftOut, wholeSuite } = project.recipe;
  const line = (text: string, source: string) => ok('recipe', `${text}  (from ${source})`);
  const commands = (part: string, list: readonly string[]) =>
    list.map((command) => line(`${part}: ${command}`, project.sourceOf(command)));
  return [
    ...toolchains.map(({ tool, wanted, used, met, source }) => {
      if (met) return ok(tool, `${used}; ${source} asks for ${wanted}`);
      const action = ECOSYSTEMS.find(({ toolchain }) => toolchain?.tool === tool)?.toolchain?.setupAction;
      const remedy = `It could not be fetched. Put it on PATH; in a workflow, with ${action} in a step before Pullwright's.`;
      return (used ? warning : failed)(
        tool,
        `${source} asks for ${wanted}, and the sandbox has ${used ?? 'none'}.`,
        remedy,
      );
    }),
    ...Object.entries(env).map(([name, { value, source }]) => line(`variable: ${name}=${value}`, source)),
    ...Object.entries(services).map(([name, { source }]) => line(`service: ${name}`, source)),
    ...commands('setup', project.setup),
    ...commands('build', project.build([])),
    ...commands('check', project.checks([])),
    ...(wholeSuite
      ? [
          skipped(
            'recipe',
            'Test files do not run by themselves, so a proof runs the whole suite.',
            'Set `test` to make it quicker.',
          ),
        ]
      : []),
    ...leftOut.map(({ what, source, reason }) => skipped('recipe', `left out: ${what}  (from ${source})`, reason)),
  ];
}
