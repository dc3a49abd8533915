import { posix } from 'node:path';
import { type Entry, GITLINK_MODE } from '../git/read.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { Finding } from './recorder.ts';
import type { Omission } from './types.ts';

/** A folder in which commands wrote more ignored files than this is taken for a build's or an installer's. */
const MAX_HANDMADE_FILES = 10;
/** The kernel stamps files from a clock that lags by a tick. */
const CLOCK_TICK_MS = 10;

/** Knows which files the model wrote by hand, and when the host's own commands were writing. */
export class Authorship {
  readonly #root: string;
  readonly #edited = new Set<string>();
  readonly #hostSpans: [start: number, end: number][] = [];

  constructor(root: string) {
    this.#root = root;
  }

  watching(sandbox: Sandbox): Sandbox {
    return {
      ...sandbox,
      writeFiles: async (writes) => {
        await sandbox.writeFiles(writes);
        for (const { path } of writes) this.#edited.add(posix.relative(this.#root, posix.resolve(this.#root, path)));
      },
    };
  }

  async asHost<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = Date.now() - CLOCK_TICK_MS;
    try {
      return await work();
    } finally {
      this.#hostSpans.push([start, Date.now()]);
    }
  }

  wasEdited(path: string): boolean {
    return this.#edited.has(path);
  }

  wasHostAt(time: number): boolean {
    return this.#hostSpans.some(([start, end]) => start <= time && time <= end);
  }
}

/** `a/b/c` has `a/` and `a/b/`. */
const foldersOf = (path: string): string[] =>
  Array.from(path.matchAll(/\/(?=.)/gs), ({ index }) => path.slice(0, index + 1));

interface Work {
  /** Of the captured tree. */
  entries: ReadonlyMap<string, Entry>;
  authorship: Authorship;
}

/** Without `work`, as in a caller's folder, written files are not looked at: they stay where their owner finds them. */
export function omissionsAmong(findings: readonly Finding[], work?: Work): Omission[] {
  const whole = (['submodule', 'repository', 'large'] as const).flatMap((reason) =>
    findings.filter(({ kind }) => kind === reason).map(({ path }) => ({ path, reason, deliberate: true })),
  );
  const all = [...whole, ...(work ? unrecordedFiles(findings, work) : [])];
  return [...new Map(all.map((omission) => [omission.path, omission])).values()];
}

function unrecordedFiles(findings: readonly Finding[], { entries, authorship }: Work): Omission[] {
  const pathsOf = (wanted: string) => findings.flatMap(({ kind, path }) => (kind === wanted ? path : []));
  const forced = new Set(pathsOf('forced'));
  const repositories = new Set(pathsOf('repository'));
  const caches = new Set(pathsOf('cache').map((tag) => `${posix.dirname(tag)}/`));
  const tracked = new Set([...entries.keys()].flatMap(foldersOf));

  const edited: Omission[] = [];
  const written: Omission[] = [];
  for (const { kind, path } of findings) {
    const time = Number(kind) * 1000;
    const folders = foldersOf(path);
    if (
      Number.isNaN(time) ||
      entries.has(path.replace(/\/$/, '')) ||
      folders.some((folder) => repositories.has(folder))
    )
      continue;
    const submodule = folders
      .map((folder) => folder.slice(0, -1))
      .find((folder) => entries.get(folder)?.mode === GITLINK_MODE);
    if (forced.has(path) || authorship.wasEdited(path)) {
      edited.push({ path: submodule ?? path, reason: submodule ? 'submodule' : 'ignored', deliberate: true });
    } else if (!submodule && !authorship.wasHostAt(time) && !folders.some((folder) => caches.has(folder))) {
      written.push({ path, reason: path.endsWith('/') ? 'empty' : 'ignored', deliberate: false });
    }
  }
  const byFolder = Map.groupBy(written, ({ path }) => foldersOf(path).find((folder) => !tracked.has(folder)) ?? path);
  return [...edited, ...[...byFolder.values()].filter((files) => files.length <= MAX_HANDMADE_FILES).flat()];
}
