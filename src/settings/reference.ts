// What editors, the manual and a new settings file say about each setting, all from the one zod schema.
import { z } from 'zod';
import { settingsSchema } from '../contract/settings.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface SettingReference {
  path: readonly string[];
  description: string;
  /** The values to choose from, for the setting or for each item of its list. */
  choices?: readonly unknown[];
  /** Absent where the value is detected. */
  default?: unknown;
}

/** Allows what the parser allows: one string for a list, and a file or section with everything commented out. */
function asPeopleWrite(node: JsonSchema): void {
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  if (node.type === 'object') Object.assign(node, { type: ['object', 'null'] });
  if (node.type !== 'array') return;
  const item = node.items as JsonSchema;
  node.anyOf = [item, { type: 'array', items: item }];
  delete node.type;
  delete node.items;
}

export function settingsJsonSchema(): JsonSchema {
  const schema = z.toJSONSchema(settingsSchema, {
    io: 'input',
    target: 'draft-7',
    override: ({ jsonSchema }) => asPeopleWrite(jsonSchema),
  });
  return { title: 'Pullwright settings', ...schema };
}

function referencesIn({ properties = {} }: JsonSchema, parent: readonly string[]): SettingReference[] {
  return Object.entries(properties as Record<string, JsonSchema>).flatMap(([key, node]) => {
    const path = [...parent, key];
    if (node.properties) return referencesIn(node, path);
    const choices = node.enum ?? (node.items as JsonSchema | undefined)?.enum;
    return { path, description: node.description ?? '', choices, default: node.default };
  });
}

export const settingReferences = (): SettingReference[] => referencesIn(z.toJSONSchema(settingsSchema), []);
