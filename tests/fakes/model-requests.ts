// Ways to read the requests that the fake model received.
const textOf = (content) =>
  typeof content === 'string' ? content : content.flatMap((part) => part.text ?? []).join('\n');

export const toolOutputs = (request) =>
  request.input.filter((item) => item.type === 'function_call_output').map((item) => textOf(item.output));

export const lastToolOutput = (request) => toolOutputs(request).at(-1);

/** The text of each message from the host: developer and user messages, in order. */
export const hostMessages = (request) =>
  request.input.filter((item) => item.role && item.role !== 'assistant').map((item) => textOf(item.content));

/** All that the host has told the model, tool results aside. */
export const promptText = (request) => hostMessages(request).join('\n');

/** The data URLs of all images, in messages and tool results. */
export const imagesIn = (request) =>
  request.input.flatMap((item) => item.content ?? item.output ?? []).flatMap((part) => part.image_url ?? []);

/** Whether this is compaction asking for its summary. */
export const isSummaryRequest = (request) => request.tool_choice === 'none';

const prefixOf = ({ model, instructions, tools, reasoning, text, prompt_cache_key, input }, items) =>
  JSON.stringify([model, instructions, tools, reasoning, text, prompt_cache_key, input.slice(0, items)]);

/** Whether every request repeats the one before it byte for byte, and only adds to its input. */
export const extendsPrevious = (requests) =>
  requests.slice(1).every((request, index) => {
    const previous = requests[index];
    return prefixOf(request, previous.input.length) === prefixOf(previous, previous.input.length);
  });
