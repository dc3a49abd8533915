import { type Logger, pino } from 'pino';
import { redact } from '../github/text/redact.ts';
import type { Config } from './config.ts';

/** One JSON object a line. Secrets are masked on the way out, so that no caller can forget to. */
export function createLog({ logLevel, secrets }: Config, write: (line: string) => void): Logger {
  const mask = (_key: string, value: unknown) => (typeof value === 'string' ? redact(value, secrets) : value);
  return pino(
    {
      level: logLevel,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // An error's other fields can hold whole requests and connections.
      serializers: {
        err: (error) => (error instanceof Error ? { message: error.message, stack: error.stack } : error),
      },
    },
    { write: (line) => write(`${JSON.stringify(JSON.parse(line), mask)}\n`) },
  );
}
