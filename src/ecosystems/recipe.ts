import { z } from 'zod';

const sourced = { source: z.string() };
const lineSchema = z.object({ command: z.string(), ...sourced });
const leftOutSchema = z.object({ what: z.string(), reason: z.string(), ...sourced });

const checkSchema = lineSchema.extend({
  runsTests: z.boolean(),
  /** The workflow's `paths` filter. */
  paths: z.array(z.string()).optional(),
});

/**
 * How a repository is set up and checked, as far as its settings and manifests do not say. It has been tried at the
 * base commit, and is stored with a finished setup.
 */
export const recipeSchema = z.object({
  toolchains: z.array(
    z.object({ tool: z.string(), wanted: z.string(), used: z.string().optional(), met: z.boolean(), ...sourced }),
  ),
  env: z.record(z.string(), z.object({ value: z.string(), ...sourced })),
  services: z.record(z.string(), z.object({ start: z.string(), ready: z.string().optional(), ...sourced })),
  /** Runs after the manifests' own setup. */
  setup: z.array(lineSchema),
  /** What runs in place of a setup command that a dependency's own script stopped. */
  lenient: z.record(z.string(), z.string()).default({}),
  /** The roots, by `rootKey`, that get their `onlyForTests` install, since the whole one fails. */
  onlyForTests: z.array(z.string()).default([]),
  build: z.array(lineSchema),
  checks: z.array(checkSchema),
  /** The roots, by `rootKey`, whose dependencies `setup` installs, and those whose tests `checks` runs. */
  installed: z.array(z.string()),
  tested: z.array(z.string()),
  /** Test files do not work by themselves, so the checks that run tests stand in for them. */
  wholeSuite: z.boolean(),
  leftOut: z.array(leftOutSchema),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type Line = z.infer<typeof lineSchema>;
export type Check = z.infer<typeof checkSchema>;
export type LeftOut = z.infer<typeof leftOutSchema>;

export const emptyRecipe = (): Recipe => ({
  toolchains: [],
  env: {},
  services: {},
  setup: [],
  lenient: {},
  onlyForTests: [],
  build: [],
  checks: [],
  installed: [],
  tested: [],
  wholeSuite: false,
  leftOut: [],
});

export const SETTINGS_SOURCE = 'the settings';
export const MANIFESTS_SOURCE = 'the manifests';
export const MODEL_SOURCE = 'the model';
export const DATE_SOURCE = "the commit's date";
/** Gives setup that date. A stored recipe serves later commits too, so its commands cannot hold it. */
export const DATE_VARIABLE = 'PULLWRIGHT_AS_OF';

export const rootKey = ({ tool, folder }: { tool: string; folder: string }): string => `${tool}:${folder}`;
