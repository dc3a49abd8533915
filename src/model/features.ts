// The parts of a request that some servers refuse. A session sends them all, and gives up each one that draws a refusal.
import type { Fault } from './faults.ts';

/** How a server names each part when it objects. Where several could be meant, the cheapest loss comes first. */
const COMPLAINTS = {
  breakpoint: /breakpoint/i,
  cacheKey: /cache_key/i,
  include: /\binclude\b|encrypted content is not supported/i,
  toolChoice: /tool_choice/i,
  strict: /\bstrict\b/i,
  phase: /\bphase\b/i,
  effort: /effort|thinking|\breasoning\b(?!'? item|_)(?!.*\binput\b)/i,
  reasoningItems: /reasoning|encrypted|\brs_|item\['content'\]/i,
  itemIds: /\.id\b|\b(msg|fc)_/i,
  developerRole: /developer|\brole\b|system message/i,
  toolImages: /image|multimodal|vision|output of tool call|\.output\b/i,
  images: /image|multimodal|vision/i,
};

export type Feature = keyof typeof COMPLAINTS;

/** The losses that a person would want to hear of. */
export const LOSS_NOTICES: Partial<Record<Feature, string>> = {
  effort: 'The model refused the `effort` setting, so it worked at its own default.',
  toolImages: 'The model refused an image from a tool, so it was not shown such images.',
  images: 'The model refused an attached image, so it worked without the attached images.',
};

/** The features that the fault may be about. llama.cpp reports what a chat template cannot take as a 500. */
export function suspects(fault: Fault): Feature[] {
  const isTemplateError = fault.facts.status === 500 && /jinja|template|not supported/i.test(fault.message);
  if (fault.kind !== 'refused' && fault.kind !== 'address' && !isTemplateError) return [];
  return (Object.keys(COMPLAINTS) as Feature[]).filter((feature) => COMPLAINTS[feature].test(fault.message));
}

/** Explicit cache breakpoints came with gpt-5.6. */
export const takesBreakpoints = (model: string): boolean => /(^|\/)gpt-(5\.[6-9]|[6-9])/.test(model);
