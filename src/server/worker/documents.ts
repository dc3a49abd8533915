// A conclusion holds every file of the change and a transcript every image, so either can be too large for the server
// to parse or write without a pause. A subprocess stores such a document in parts, and the document itself counts them.
import { z } from 'zod';
import type { DocumentKey, LargeDocumentName } from '../../store/types.ts';

const PART_LENGTH = 2 ** 20;

const splitSchema = z.object({ storedParts: z.int() });
const withPatch = z.object({ patch: z.string() });
const patchSchema = z.union([
  withPatch,
  z.object({ work: withPatch }).transform(({ work }) => work),
  z.object({ repair: withPatch }).transform(({ repair }) => repair),
]);

export type LoadDocument = (runId: string, key: DocumentKey) => Promise<unknown>;

export const patchOfConclusion = (conclusion: unknown): string | undefined =>
  patchSchema.safeParse(conclusion).data?.patch;

/** Saves the parts, if it needs any, and gives what is to be stored under its name. A patch stays in reach. */
export async function splitDocument(
  name: LargeDocumentName,
  document: unknown,
  savePart: (key: DocumentKey, text: string) => Promise<unknown>,
): Promise<unknown> {
  const json = JSON.stringify(document);
  const storedParts = Math.ceil(json.length / PART_LENGTH);
  if (storedParts === 1) return JSON.parse(json);
  for (let index = 0; index < storedParts; index++) {
    await savePart(`${name}.${index}`, json.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH));
  }
  return { storedParts, patch: patchOfConclusion(document) };
}

export async function loadWhole(runId: string, name: LargeDocumentName, load: LoadDocument): Promise<unknown> {
  const stored = await load(runId, name);
  const { data: split } = splitSchema.safeParse(stored);
  if (!split) return stored;
  let json = '';
  for (let index = 0; index < split.storedParts; index++) json += await load(runId, `${name}.${index}`);
  return JSON.parse(json);
}
