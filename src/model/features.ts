// The parts of a request that some servers refuse. A session sends them all, and gives up each one that draws a refusal.
import type { Fault } from './faults.ts';

/** How a server names each part when it objects. Where several could be meant, the cheapest loss comes first. */
const COMPLAINTS = [
  ['breakpoint', /breakpoint|cache_control/i],
  ['cacheKey', /cache_key/i],
  ['usage', /stream_options|include_usage/i],
  ['include', /['"`]include\b|\binclude['"`:[)]|parameter:? include|encrypted content is not supported/i],
  ['toolChoice', /tool_choice/i],
  ['strict', /\bstrict\b/i],
  ['toolSchemas', /schema|function_declarations|\.parameters\b/i],
  ['phase', /\bphase\b/i],
  ['longOutput', /max_tokens/i],
  ['callIds', /call[ _]id|tool_calls\W+\d+\W+id\b|tool_use\W+ids?\b/i],
  [
    'reasoningItems',
    /signature|encrypted|\brs_|(thinking|reasoning)\W{1,2}(block|item)|reasoning_(content|details)|(messages|input)\W.*reasoning|item\['content'\]/i,
  ],
  ['itemIds', /\.id\b|\b(msg|fc)_/i],
  ['roleOrder', /must alternate|after role/i],
  ['developerRole', /developer|\brole\b|system message/i],
  ['adaptiveThinking', /adaptive|output_config|effort/i],
  ['effort', /effort|thinking|\breasoning\b/i],
  ['reasoningItems', /reasoning|thinking/i],
  ['toolImages', /image|multimodal|vision|output of tool call|\.output\b/i],
  ['images', /image|multimodal|vision/i],
] as const;

export type Feature = (typeof COMPLAINTS)[number][0];
export type Sends = (feature: Feature) => boolean;

/** The losses that a person would want to hear of. */
export const LOSS_NOTICES: Partial<Record<Feature, string>> = {
  effort: 'The model refused the `effort` setting, so it worked at its own default.',
  toolImages: 'The model refused an image from a tool, so it was not shown such images.',
  images: 'The model refused an attached image, so it worked without the attached images.',
};

/** The features that the fault may be about. llama.cpp reports what a chat template cannot take as a 500. */
export function suspects(fault: Fault, model: string): Feature[] {
  const isTemplateError = fault.facts.status === 500 && /jinja|template|not supported/i.test(fault.message);
  if (fault.kind !== 'refused' && fault.kind !== 'address' && !isTemplateError) return [];
  // A link to a guide on reasoning, or a model with "vision" in its name, says nothing of the request.
  const words = fault.message
    .replace(/https?:\/\/\S+/g, '')
    .replace(/[\w./:-]*\w/g, (word) => (word === model ? '' : word));
  return COMPLAINTS.filter(([, pattern]) => pattern.test(words)).map(([feature]) => feature);
}
