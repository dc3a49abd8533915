import { randomBytes } from 'node:crypto';

export const ACTIONS_BOT = 'github-actions[bot]';

export const WRITE_PERMISSIONS = Object.freeze({
  actions: 'write',
  checks: 'write',
  contents: 'write',
  issues: 'write',
  pull_requests: 'write',
  statuses: 'write',
});

/** GitHub's times are whole seconds. */
export const timestamp = (ms = Date.now()) => new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z');

export const isBot = (login) => login.endsWith('[bot]');

export const covers = (granted, level) => granted === 'write' || granted === level;

/** All that one fake GitHub knows. */
export class World {
  url = '';
  app;
  rateLimits;
  repositories = new Map();
  tokens = new Map();
  uploads = new Map();
  requests = [];
  problems = [];
  interceptors = [];
  #lastId = 1000;

  constructor(root, apiPrefix) {
    this.root = root;
    this.apiPrefix = apiPrefix;
    this.graphqlPath = apiPrefix ? '/api/graphql' : '/graphql';
  }

  get apiUrl() {
    return this.url + this.apiPrefix;
  }

  nextId() {
    return ++this.#lastId;
  }

  createToken({ login = ACTIONS_BOT, permissions = WRITE_PERMISSIONS, repositories, lifetimeMs = Infinity } = {}) {
    const value = `${isBot(login) ? 'ghs' : 'ghp'}_${randomBytes(18).toString('hex')}`;
    const expiresAt = Date.now() + lifetimeMs;
    const granted = Object.fromEntries(
      Object.entries(permissions).map(([name, level]) => [name.replace('-', '_'), level]),
    );
    this.tokens.set(value, { value, login, permissions: { metadata: 'read', ...granted }, repositories, expiresAt });
    return value;
  }

  /** What a token stands for, unless it is unknown or expired. */
  identify(value) {
    const token = this.tokens.get(value);
    return token && token.expiresAt > Date.now() ? token : undefined;
  }
}
