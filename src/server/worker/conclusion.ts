// A conclusion holds every file of the change, so it has no bound. A large one is stored in parts, which the server
// passes on one at a time. What stands in its place counts them, and keeps the patch in reach.
import { z } from 'zod';

const PART_LENGTH = 2 ** 20;

const splitSchema = z.object({ storedParts: z.int() });
const withPatch = z.object({ patch: z.string() });
const patchSchema = z.union([
  withPatch,
  z.object({ work: withPatch }).transform(({ work }) => work),
  z.object({ repair: withPatch }).transform(({ repair }) => repair),
]);

export const patchOfConclusion = (conclusion: unknown): string | undefined =>
  patchSchema.safeParse(conclusion).data?.patch;

/** Saves the parts, if it needs any, and gives what is to be stored as the conclusion. */
export async function splitConclusion(
  conclusion: unknown,
  savePart: (index: number, text: string) => Promise<void>,
): Promise<unknown> {
  const json = JSON.stringify(conclusion);
  const storedParts = Math.ceil(json.length / PART_LENGTH);
  if (storedParts === 1) return JSON.parse(json);
  for (let index = 0; index < storedParts; index++) {
    await savePart(index, json.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH));
  }
  return { storedParts, patch: patchOfConclusion(conclusion) };
}

export async function joinConclusion(stored: unknown, loadPart: (index: number) => Promise<unknown>): Promise<unknown> {
  const { data: split } = splitSchema.safeParse(stored);
  if (!split) return stored;
  let json = '';
  for (let index = 0; index < split.storedParts; index++) json += await loadPart(index);
  return JSON.parse(json);
}
