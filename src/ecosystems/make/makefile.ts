import { captures } from '../manifests.ts';

/** In the order that Make looks for them. */
export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

export interface Rule {
  prerequisites: string[];
  recipe: string[];
}

/** A Makefile as written: nothing is expanded or included, and both arms of a condition count. */
export function parseMakefile(text: string) {
  const rules = new Map<string, Rule>();
  const variables = new Map<string, string>();
  let open: Rule[] = [];
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (line.startsWith('\t')) {
      for (const rule of open) rule.recipe.push(line.trim());
      continue;
    }
    const variable = /^(?:(?:export|override) )?([\w.-]+)\s*[:?+!]*=/.exec(line)?.[1];
    const [, targets, prerequisites = '', recipe] = /^([^#:=]+)::?([^;#]*)(?:;(.*))?/.exec(line) ?? [];
    if (variable) variables.set(variable, `${variables.get(variable) ?? ''}${line}\n`);
    else if (targets) {
      open = (targets.match(/\S+/g) ?? []).map((name) => {
        const rule = rules.get(name) ?? { prerequisites: [], recipe: [] };
        for (const word of prerequisites.match(/\S+/g) ?? []) rule.prerequisites.push(word);
        if (recipe) rule.recipe.push(recipe.trim());
        rules.set(name, rule);
        return rule;
      });
    }
  }
  return { rules, variables };
}

const isCheckName = (name: string) => /^(tests?|check|lint)([-_]|$)/.test(name);

/** The check targets, those in `called`, and the phony targets behind them. Rules that build a file are source. */
export function checkRules(text: string, called: readonly string[] = []): Map<string, Rule> {
  const { rules } = parseMakefile(text);
  const phony = new Set(rules.get('.PHONY')?.prerequisites);
  const isStep = (name: string) => phony.has(name) || isCheckName(name);
  const pending = new Set(['test', 'tests', 'check', 'lint', '.IGNORE', ...called]);
  const found = new Map<string, Rule>();
  for (const name of pending) {
    const rule = rules.get(name);
    if (!rule) continue;
    const steps = rule.prerequisites.filter(isStep);
    found.set(name, { prerequisites: steps, recipe: rule.recipe });
    const recursive = rule.recipe.filter((line) => /\bmake\b/i.test(line)).flatMap((line) => line.split(/\s+/));
    for (const next of [...steps, ...recursive.filter(isStep)]) pending.add(next);
  }
  return found;
}

export function makefileDefinitions(text: string, called: readonly string[] = []): Record<string, string> {
  const { variables } = parseMakefile(text);
  const targets = [...checkRules(text, called)].map(
    ([name, { prerequisites, recipe }]) => [name, [prerequisites.join(' '), ...recipe].join('\n')] as const,
  );
  // A variable at the start of a recipe's line is the program that it runs.
  const programs = targets.flatMap(([, rule]) => captures(rule, /^[@+-]*\$[({]([\w.-]+)/gm));
  const used = [...variables].filter(([name]) => [...programs, 'SHELL', '.SHELLFLAGS', 'MAKEFLAGS'].includes(name));
  return Object.fromEntries([...targets, ...used]);
}
