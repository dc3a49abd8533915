import type { Recipe } from '../ecosystems/recipe.ts';
import { shellJoin, shellQuote } from '../sandbox/shell.ts';
import type { Job } from '../workflows/jobs.ts';
import { knownValues } from './job.ts';

type LocalService = Omit<Recipe['services'][string], 'source'>;

/** Debian keeps PostgreSQL's programs off PATH. */
const POSTGRES_PATH = 'PATH="$PATH:$(printf \'%s\\n\' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)"';

function postgres(port: number, env: Record<string, string>): LocalService {
  const { POSTGRES_USER: user = 'postgres', POSTGRES_DB: database = user } = env;
  const login = shellJoin(['-h', 'localhost', '-p', `${port}`, '-U', user]);
  const create = `createdb ${login} ${shellQuote(database)} 2>/dev/null`;
  return {
    start: `${POSTGRES_PATH} && data=$(mktemp -d) && initdb --no-sync --auth=trust --encoding=UTF8 -U ${shellQuote(user)} "$data" && exec postgres -D "$data" -k "$data" -p ${port} -c fsync=off`,
    ready: `${POSTGRES_PATH}; ${create}; psql ${login} -d ${shellQuote(database)} -c ''`,
  };
}

const listening = (start: (port: number) => string) => (port: number) => ({
  start: start(port),
  ready: `: </dev/tcp/127.0.0.1/${port}`,
});

const PROGRAMS: readonly [image: RegExp, port: number, local: typeof postgres][] = [
  [/postgres|postgis|pgvector/, 5432, postgres],
  [/redis|valkey/, 6379, listening((port) => `redis-server --port ${port} --save '' --dir /tmp`)],
  [/memcached/, 11211, listening((port) => `memcached --port=${port}`)],
  [/mongo/, 27017, listening((port) => `mongod --port ${port} --dbpath "$(mktemp -d)"`)],
];

/** The program that stands in for a workflow's container, where one is known. */
export function localService({ image, env, ports }: Job['services'][string]): LocalService | undefined {
  const [, usual, local] = PROGRAMS.find(([pattern]) => typeof image === 'string' && pattern.test(image)) ?? [];
  if (!usual || !local) return undefined;
  const published = ports.map((port) => new RegExp(`(\\d+):${usual}\\b`).exec(`${port}`)?.[1]).find(Boolean);
  return local(Number(published ?? usual), knownValues(env));
}
