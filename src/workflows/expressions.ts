import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import type { Logical } from '@actions/expressions/ast';
import type { FunctionDefinition } from '@actions/expressions/funcs/info';
import { TokenType } from '@actions/expressions/lexer';
import { truthy } from '@actions/expressions/result';
import { Expression, type Text } from './parse.ts';

/** Stands for a value that cannot be had outside GitHub. */
export class Unknown extends Error {
  override name = 'Unknown';
  /** As an expression names it: `secrets.TOKEN`. */
  readonly path: string;

  constructor(path: string) {
    super(`${path} is known only to GitHub`);
    this.path = path;
  }

  get isSecret(): boolean {
    return /^(secrets\.|github\.token$)/i.test(this.path);
  }
}

/** By name: `github`, `matrix`, `env`. A value in them may be an `Unknown`. */
export type Contexts = Readonly<Record<string, unknown>>;

const CONTEXTS = [
  'github',
  'env',
  'vars',
  'job',
  'steps',
  'runner',
  'secrets',
  'strategy',
  'matrix',
  'needs',
  'inputs',
];
/** What these lack is null, as on GitHub. Of the others we know only a part. */
const WHOLLY_KNOWN = /^(matrix|env|inputs|vars)\b/;

const constant = (name: string, value: data.ExpressionData): [string, FunctionDefinition] => [
  name,
  { name, minArgs: 0, maxArgs: 255, call: () => value },
];
/** As in a run where nothing fails. */
const FUNCTIONS = new Map([
  ...['success', 'always'].map((name) => constant(name, new data.BooleanData(true))),
  ...['failure', 'cancelled'].map((name) => constant(name, new data.BooleanData(false))),
  constant('hashfiles', new data.StringData('hash')),
]);

class Context extends data.Dictionary {
  readonly #values: Map<string, unknown>;
  readonly #path: string;

  constructor(values: object, path: string) {
    const entries = Object.entries(values);
    const known = entries.filter(([, value]) => !(value instanceof Unknown));
    super(...known.map(([key, value]) => ({ key, value: dataOf(value, path ? `${path}.${key}` : key) })));
    this.#values = new Map(entries.map(([key, value]) => [key.toLowerCase(), value]));
    this.#path = path;
  }

  override get(key: string): data.ExpressionData | undefined {
    const value = this.#values.get(key.toLowerCase());
    if (value instanceof Unknown) throw value;
    if (value !== undefined) return super.get(key);
    if (this.#path === '') return new Context({}, key.toLowerCase());
    if (WHOLLY_KNOWN.test(this.#path)) return undefined;
    throw new Unknown(`${this.#path}.${key}`);
  }
}

function dataOf(value: unknown, path: string): data.ExpressionData {
  if (Array.isArray(value)) return new data.Array(...value.map((item) => dataOf(item, path)));
  return typeof value === 'object' && value ? new Context(value, path) : data.reviver('', value ?? null);
}

/** An earlier step's output is empty, as after a cache miss. Any other unknown term is taken to hold. */
class OptimisticEvaluator extends Evaluator {
  override visitLogical({ operator, args }: Logical): data.ExpressionData {
    const holds = (term: Logical['args'][number]) => this.holds(() => this.eval(term));
    return new data.BooleanData(operator.type === TokenType.AND ? args.every(holds) : args.some(holds));
  }

  holds(evaluate: () => data.ExpressionData): boolean {
    const value = unlessUnknown(evaluate);
    return value instanceof Unknown || truthy(value);
  }

  override visitIndexAccess(access: Parameters<Evaluator['visitIndexAccess']>[0]): data.ExpressionData {
    const value = unlessUnknown(() => super.visitIndexAccess(access));
    if (!(value instanceof Unknown)) return value;
    if (value.path.startsWith('steps.') || value.isSecret) return new data.Null();
    throw value;
  }
}

function unlessUnknown<Value>(evaluate: () => Value): Value | Unknown {
  try {
    return evaluate();
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof Unknown ? error.cause : error;
    // The evaluator also throws for what GitHub would fail on, such as `fromJSON('')`.
    return cause instanceof Unknown ? cause : new Unknown('an expression');
  }
}

function parse(code: string) {
  // The lexer unescapes only the first quote in a string, and a script with an expression is one such string.
  const tokens = new Lexer(code)
    .lex()
    .tokens.map((token) =>
      token.type === TokenType.STRING ? { ...token, value: token.lexeme.slice(1, -1).replaceAll("''", "'") } : token,
    );
  return new Parser(tokens, CONTEXTS, [...FUNCTIONS.values()]).parse();
}

const compute = (code: string, contexts: Contexts) =>
  unlessUnknown(() => new Evaluator(parse(code), new Context(contexts, ''), FUNCTIONS).evaluate());

/** The value with every expression in it worked out, or replaced with an `Unknown`. */
export function evaluate(value: unknown, contexts: Contexts): unknown {
  if (value instanceof Expression) {
    const result = compute(value.code, contexts);
    return result instanceof Unknown ? result : JSON.parse(JSON.stringify(result, data.replacer));
  }
  // The parser leaves an expression that it refuses as text.
  if (typeof value === 'string' && value.includes('${{')) return new Unknown('an expression');
  if (Array.isArray(value)) return value.map((item) => evaluate(item, contexts));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, evaluate(item, contexts)]));
}

export function evaluateText(value: Text | undefined, contexts: Contexts): string | Unknown {
  const result = evaluate(value, contexts);
  return result instanceof Unknown ? result : String(result ?? '');
}

/** Whether a job or a step with this `if` runs. */
export function holds(condition: Text | undefined, contexts: Contexts): boolean {
  if (condition === undefined) return true;
  const tree = unlessUnknown(() => parse(condition instanceof Expression ? condition.code : `${condition}`));
  if (tree instanceof Unknown) return true;
  const evaluator = new OptimisticEvaluator(tree, new Context(contexts, ''), FUNCTIONS);
  return evaluator.holds(() => evaluator.evaluate());
}
