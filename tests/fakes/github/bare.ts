import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

export const GIT_ENV = Object.freeze({
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
});

const NO_OBJECT = '0'.repeat(40);

/** A real bare repository, changed by plumbing alone. */
export class Bare {
  constructor(path, defaultBranch) {
    this.path = path;
    mkdirSync(path, { recursive: true });
    this.git(['init', '--quiet', '--bare', '--template=', `--initial-branch=${defaultBranch}`]);
  }

  bytes(args, { input, env, cwd } = {}) {
    return execFileSync('git', args, {
      input,
      cwd,
      env: { ...GIT_ENV, GIT_DIR: this.path, ...env },
      stdio: 'pipe',
      maxBuffer: Infinity,
    });
  }

  git(args, options) {
    return this.bytes(args, options).toString().trimEnd();
  }

  /** Undefined where git says no. */
  attempt(args) {
    try {
      return this.git(args);
    } catch {
      return undefined;
    }
  }

  resolve(revision) {
    return this.attempt(['rev-parse', '--verify', '--quiet', '--end-of-options', revision]);
  }

  isAncestor(ancestor, commit) {
    return this.attempt(['merge-base', '--is-ancestor', ancestor, commit]) !== undefined;
  }

  writeBlob(content) {
    return this.git(['hash-object', '-w', '--stdin'], { input: content });
  }

  /** Lays `{ path, mode, sha }` entries over a tree. A null `sha` deletes. */
  writeTree(base, entries) {
    return this.#withIndex((env) => {
      if (base) this.git(['read-tree', base], { env });
      const lines = entries.map(({ path, mode, sha }) => `${sha ? `${mode} ${sha}` : `0 ${NO_OBJECT}`}\t${path}\0`);
      this.git(['update-index', '-z', '--index-info'], { env, input: lines.join('') });
    });
  }

  /** The tree of a folder, less what it ignores. */
  writeFolder(folder) {
    return this.#withIndex((env) =>
      this.git(['add', '--all'], { cwd: folder, env: { ...env, GIT_WORK_TREE: folder } }),
    );
  }

  writeCommit({ tree, parents, message, author }) {
    const email = `${author}@users.example.com`;
    const env = {
      GIT_AUTHOR_NAME: author,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: author,
      GIT_COMMITTER_EMAIL: email,
    };
    return this.git(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], { env, input: message });
  }

  /** Undefined where the two conflict. */
  writeMerge(base, head) {
    const tree = this.attempt(['merge-tree', '--write-tree', base, head]);
    return (
      tree && this.writeCommit({ tree, parents: [base, head], message: `Merge ${head} into ${base}`, author: 'GitHub' })
    );
  }

  /** Each hunk's first and last line on each side. */
  hunks(base, head, path) {
    const diff = this.git(['diff', `${base}...${head}`, '--', `:(literal)${path}`]);
    return diff
      .split(/^(?=@@ )/m)
      .slice(1)
      .map((text) => {
        const [, left, leftCount = 1, right, rightCount = 1] = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(text);
        const range = (start, count) => [Number(start), Number(start) + Number(count) - 1];
        return { text, LEFT: range(left, leftCount), RIGHT: range(right, rightCount) };
      });
  }

  #withIndex(fill) {
    const env = { GIT_INDEX_FILE: join(this.path, 'scratch-index') };
    try {
      fill(env);
      return this.git(['write-tree'], { env });
    } finally {
      rmSync(env.GIT_INDEX_FILE, { force: true });
    }
  }
}
