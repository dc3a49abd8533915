// Requests and replies between the server and one of its subprocesses. Either end may ask.
import { messageOf, UserError } from '../../contract/errors.ts';
import { GitHubRefusal, RateLimited } from '../../github/errors.ts';
import { RunAbandoned } from '../../tasks/host.ts';

/** Code on the other side tells these apart, and cloning would make each a plain `Error`. Subclasses come first. */
const ERROR_CLASSES = [RateLimited, GitHubRefusal, UserError, RunAbandoned];

export type PackedError = ReturnType<typeof packError>;

export function packError(error: unknown) {
  const fields = error instanceof Error ? [...Object.entries(error), ['stack', error.stack]] : [];
  return {
    classIndex: ERROR_CLASSES.findIndex((errorClass) => error instanceof errorClass),
    message: messageOf(error),
    // Other fields can hold whole requests and connections.
    fields: Object.fromEntries(fields.filter(([, value]) => ['string', 'number', 'boolean'].includes(typeof value))),
  };
}

export const unpackError = ({ classIndex, message, fields }: PackedError): Error =>
  Object.assign(Reflect.construct(Error, [message], ERROR_CLASSES[classIndex] ?? Error), fields);

type Message<Request> = { id: number } & ({ request: Request } | { value: unknown } | { error: PackedError });

/** A `ChildProcess`, or the child's own `process`. */
interface Port extends NodeJS.EventEmitter {
  send?(message: object, callback: (error: Error | null) => void): unknown;
}

export class Channel<Outgoing, Incoming> {
  readonly #port: Port;
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;
  #closedBy: Error | undefined;

  constructor(port: Port, answer: (request: Incoming) => unknown) {
    this.#port = port;
    port.on('message', async (message: Message<Incoming>) => {
      const { id } = message;
      if ('request' in message) {
        try {
          this.#send({ id, value: await answer(message.request) });
        } catch (error) {
          this.#send({ id, error: packError(error) });
        }
        return;
      }
      if ('error' in message) this.#pending.get(id)?.reject(unpackError(message.error));
      else this.#pending.get(id)?.resolve(message.value);
      this.#pending.delete(id);
    });
  }

  async ask(request: Outgoing): Promise<unknown> {
    if (this.#closedBy) throw this.#closedBy;
    const [id, reply] = [++this.#lastId, Promise.withResolvers()];
    this.#send({ id, request });
    this.#pending.set(id, reply);
    return reply.promise;
  }

  /** Rejects every request, open or still to come. */
  close(reason: Error): void {
    this.#closedBy = reason;
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #send(message: Message<Outgoing>): void {
    // It fails only when the other end has gone, which is noticed by its exit.
    this.#port.send?.(message, () => {});
  }
}
