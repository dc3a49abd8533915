import { stringify } from 'yaml';
import type { Project } from '../../ecosystems/types.ts';
import { settingReferences } from '../../settings/reference.ts';

/** Shown where neither a default nor a detected value would teach the form. */
const SAMPLES: Readonly<Record<string, unknown>> = {
  extends: 'acme/.github',
  model: 'claude-sonnet-5-5',
  models: { review: 'claude-opus-5-5' },
  modelApi: 'messages',
  prices: { 'our-model': { input: 1.25, cachedInput: 0.125, output: 10, contextWindow: 200_000 } },
  format: ['npx prettier --write {files}'],
  mcp: { docs: { command: 'npx docs-server', tools: ['search'] } },
  instructions: 'Prefer small changes.',
  setup: ['./install-dependencies'],
  test: './run-tests {files}',
  checks: ['./run-tests'],
  services: { cache: { start: 'redis-server', ready: 'redis-cli ping' } },
  'limits.usdPerMonth': 200,
  'pullRequests.base': 'develop',
  env: { TZ: 'UTC' },
  'ci.branches': ['main', 'release/*'],
};

const PREFACE = `## Pullwright's settings, read from the default branch. Every key is optional.
## To change one, take "# " off its line, and off its section's. Try it with: pullwright doctor`;

/**
 * A settings file with every key commented out, so that defaults and detection keep following the project.
 * `chosen` holds the values, by dotted key, that are to take effect.
 */
export function settingsFile(
  schemaUrl: string | undefined,
  project: Project,
  chosen: Readonly<Record<string, unknown>>,
): string {
  const detected: Record<string, string[]> = { setup: [...project.setup], checks: project.checks([]) };
  const sections = Map.groupBy(settingReferences(), ({ path }) => path[0]);
  const blocks = [...sections].map(([section, settings]) => {
    const lines = settings.flatMap(({ path, description, choices, default: fallback }) => {
      const key = path.join('.');
      const found = detected[key]?.length ? detected[key] : undefined;
      const value = chosen[key] ?? found ?? SAMPLES[key] ?? fallback;
      const kind = found ? ' With no workflow to follow, it would be:' : key in SAMPLES ? ' For example:' : '';
      const indent = path.length > 1 ? '  ' : '';
      const yaml = stringify({ [path.at(-1) ?? '']: value }, { lineWidth: 0 }).trimEnd();
      return [
        `## ${indent}${description}${choices ? ` (${choices.join(', ')})` : ''}${kind}`,
        ...yaml.split('\n').map((line) => `${key in chosen ? '' : '# '}${indent}${line}`),
      ];
    });
    const inEffect = settings.some(({ path }) => path.join('.') in chosen);
    const isSection = settings.some(({ path }) => path.length > 1);
    return [...(isSection ? [`${inEffect ? '' : '# '}${section}:`] : []), ...lines].join('\n');
  });
  const forEditors = schemaUrl ? `# yaml-language-server: $schema=${schemaUrl}\n` : '';
  return `${[forEditors + PREFACE, ...blocks].join('\n\n')}\n`;
}
