// What the Responses API refuses in a request.
const NOT_IN_STRICT = [
  ...['oneOf', 'allOf', 'not', 'if', 'patternProperties', 'propertyNames'],
  ...['prefixItems', 'uniqueItems', 'contains', 'minProperties', 'maxProperties'],
];

function strictViolation(schema) {
  const keyword = NOT_IN_STRICT.find((name) => name in schema);
  if (keyword) return `'${keyword}' is not permitted`;
  const types = [schema.type].flat();
  if (types.includes('array') && !schema.items) return 'an array must have items';
  if (types.includes('object')) {
    if (schema.additionalProperties !== false) return "'additionalProperties' must be false";
    const optional = Object.keys(schema.properties ?? {}).find((name) => !schema.required?.includes(name));
    if (optional) return `'required' must include '${optional}'`;
  }
  const children = [schema.properties, schema.$defs, schema.anyOf].flatMap((group) => Object.values(group ?? {}));
  return [...children, schema.items ?? []].flat().map(strictViolation).find(Boolean);
}

function toolViolation({ type, name, strict, parameters }) {
  if (type !== 'function') return undefined;
  if (!/^[\w-]{1,64}$/.test(name)) return `Invalid tool name '${name}'.`;
  const fault = parameters?.type === 'object' ? strict && strictViolation(parameters) : 'the root must be an object';
  return fault ? `Invalid schema for function '${name}': ${fault}.` : undefined;
}

const isModelOutput = (item) => item?.role === 'assistant' || /_call$|^reasoning$/.test(item?.type);

function itemViolation(item, next) {
  if (item.type === 'reasoning') {
    if (!item.encrypted_content && !item.content?.length) return `Item with id '${item.id}' not found.`;
    if (!isModelOutput(next)) return `Item '${item.id}' was provided without its required following item.`;
  } else if (item.role) {
    const allowed = item.role === 'assistant' ? ['output_text', 'refusal'] : ['input_text', 'input_image'];
    const wrong = Array.isArray(item.content) && item.content.find((part) => !allowed.includes(part.type));
    if (wrong) return `Invalid value: '${wrong.type}' in a message from '${item.role}'.`;
  } else if (!item.call_id) {
    return `Invalid value: '${item.type}'.`;
  }
  return undefined;
}

/** vLLM and llama.cpp parse the arguments of every past call. */
export function isJsonObject(json) {
  try {
    return JSON.parse(json)?.constructor === Object;
  } catch {
    return false;
  }
}

function inputViolation(input) {
  const unanswered = new Set();
  const ids = new Set();
  for (const [index, item] of input.entries()) {
    const violation = itemViolation(item, input[index + 1]);
    if (violation) return violation;
    if (item.arguments && !isJsonObject(item.arguments)) return `The arguments of ${item.call_id} are not valid JSON.`;
    if (item.id && ids.has(item.id)) return `Duplicate item found with id ${item.id}.`;
    ids.add(item.id);
    if (item.type?.endsWith('_call')) unanswered.add(item.call_id);
    if (item.type?.endsWith('_call_output') && !unanswered.delete(item.call_id)) {
      return `No tool call found for function call output with call_id ${item.call_id}.`;
    }
  }
  const [callId] = unanswered;
  return callId && `No tool output found for function call ${callId}.`;
}

export function findViolation(request) {
  if (!request.model || !request.input?.length) return "Missing required parameter: 'model' or 'input'.";
  if (request.stream !== true || request.store !== false) return 'This server streams and stores nothing.';
  if (request.prompt_cache_key?.length > 64) return 'The cache key is longer than 64 characters.';
  const fromTools = (request.tools ?? []).map(toolViolation).find(Boolean);
  return fromTools ?? (Array.isArray(request.input) ? inputViolation(request.input) : undefined);
}
