import type { Project } from './types.ts';

const MAX_NAMED = 5;

const code = (text: string) => `\`${text.replaceAll('`', "'").replace(/\s+/g, ' ').slice(0, 100)}\``;

/** What a receipt must say of a recipe that is not just the settings' or the manifests'. */
export function recipeNotes({ recipe }: Project): string[] {
  const { toolchains, setup, build, checks, leftOut } = recipe;
  const from = (part: string, lines: readonly { source: string }[]) => {
    const sources = [...new Set(lines.map(({ source }) => source.replace(/, job .*/s, '')))];
    return sources.length > 0
      ? `${part} from ${sources.map((each) => (each.includes('.') ? code(each) : each)).join(', ')}.`
      : [];
  };
  const named = [...new Set(leftOut.map(({ what, source }) => code(what === 'the job' ? source : what)))];
  const more = named.length > MAX_NAMED ? ` and ${named.length - MAX_NAMED} more` : '';
  return [
    from('Setup came', setup),
    from('Checks came', [...build, ...checks]),
    toolchains
      .filter(({ met }) => !met)
      .map(
        ({ tool, wanted, used, source }) =>
          `${code(source)} asks for ${tool} ${code(wanted)}, which could not be fetched, so this ran with ${used ?? 'none'}.`,
      ),
    named.length > 0
      ? `Not run here: ${named.slice(0, MAX_NAMED).join(', ')}${more}. \`pullwright doctor\` says why.`
      : [],
  ].flat();
}
