import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Bare } from './bare.ts';
import { addCheckRun, addRun, addStatus } from './ci.ts';
import { eventsOf } from './events.ts';
import { addReply, addReview } from './reviews.ts';
import { timestamp } from './world.ts';

const DEFAULT_USERS = { maintainer: 'write', reader: 'read', contributor: 'read' };

/** A repository, as the people in a test act on it and look at it. Its records are plain objects, free to change. */
export class FakeRepository {
  settings = {
    actionsMayOpenPulls: true,
    drafts: true,
    requireSignatures: false,
    protectedBranches: [],
    refusesOutdatedWorkflows: false,
  };
  /** Issues and pull requests, by number. */
  topics = new Map();
  runs = [];
  checkRuns = [];
  statuses = [];
  /** The commits that GitHub would have signed. */
  signed = new Set();
  /** Builds `{ name, payload }` for each kind of event. */
  events = eventsOf(this);

  constructor(
    world,
    { owner = 'acme', name = 'widgets', defaultBranch = 'main', files, folder, users, parent, ...rest },
  ) {
    Object.assign(this, {
      world,
      owner,
      name,
      defaultBranch,
      parent,
      id: world.nextId(),
      private: rest.private ?? true,
    });
    /** Roles by login. Anyone else is unknown, and the lookup of their permission gives 404. */
    this.users = { ...DEFAULT_USERS, ...users };
    this.fullName = `${owner}/${name}`;
    this.url = `${world.url}/${this.fullName}`;
    this.cloneUrl = `${this.url}.git`;
    this.bare = new Bare(join(world.root, `${this.fullName}.git`), defaultBranch);
    world.repositories.set(this.fullName.toLowerCase(), this);
    if (files || folder) this.push({ files, folder, message: 'Start' });
  }

  isOpenTo(token) {
    return !this.parent && (token.repositories?.includes(this.name) ?? true);
  }

  /**
   * Commits as a person and returns the commit. A file is text, bytes, `{ content, mode }`, `{ sha, mode }`, or null to
   * delete it. A new branch starts `from` the default one; `from` on an existing branch is a force push.
   */
  push({
    branch = this.defaultBranch,
    from,
    files = {},
    folder,
    message = 'Change files',
    author = 'maintainer',
  } = {}) {
    const { bare } = this;
    const parent = from ? bare.resolve(from) : (this.head(branch) ?? this.head());
    const entries = Object.entries(files).map(([path, file]) => {
      const {
        content,
        sha,
        mode = '100644',
      } = typeof file === 'string' || Buffer.isBuffer(file) ? { content: file } : (file ?? {});
      return { path, mode, sha: content === undefined ? sha : bare.writeBlob(content) };
    });
    const tree = bare.writeTree(folder ? bare.writeFolder(folder) : parent, entries);
    const commit = bare.writeCommit({ tree, parents: parent ? [parent] : [], message, author });
    this.setBranch(branch, commit);
    return commit;
  }

  setBranch(branch, commit) {
    this.git('update-ref', `refs/heads/${branch}`, commit);
    this.refsChanged();
  }

  deleteBranch(branch) {
    this.git('update-ref', '-d', `refs/heads/${branch}`);
    this.refsChanged();
  }

  /** The person's fork, made on first use. */
  fork(owner = 'contributor') {
    const existing = this.world.repositories.get(`${owner}/${this.name}`.toLowerCase());
    if (existing) return existing;
    const { name, defaultBranch } = this;
    const fork = new FakeRepository(this.world, { owner, name, defaultBranch, parent: this, private: this.private });
    fork.git('fetch', '--quiet', this.bare.path, 'refs/heads/*:refs/heads/*');
    return fork;
  }

  /** Brings each open pull request, and its `refs/pull/N/*`, up to date with its branches. */
  refsChanged() {
    this.pushedAt = timestamp();
    this.parent?.refsChanged();
    for (const pull of this.pulls.filter(({ state }) => state === 'open')) {
      const [headSha, baseSha] = [pull.headRepository.head(pull.head), this.head(pull.base)];
      if (!headSha || !baseSha) pull.state = 'closed';
      if (pull.state === 'closed' || (headSha === pull.headSha && baseSha === pull.baseSha)) continue;
      const refs = `refs/pull/${pull.number}`;
      if (pull.headRepository === this) this.git('update-ref', `${refs}/head`, headSha);
      else this.git('fetch', '--quiet', pull.headRepository.bare.path, `+refs/heads/${pull.head}:${refs}/head`);
      Object.assign(pull, { headSha, baseSha, mergeSha: this.bare.writeMerge(baseSha, headSha) });
      if (pull.mergeSha) this.git('update-ref', `${refs}/merge`, pull.mergeSha);
    }
  }

  openIssue({ title = 'Something is wrong', body = '', author = 'reader', labels = [], ...rest } = {}) {
    const number = this.topics.size + 1;
    const topic = { ...this.newPost(author, body), number, title, labels, state: 'open', comments: [], ...rest };
    this.topics.set(number, topic);
    return topic;
  }

  /** With `files`, first pushes them to `head`. With `fork`, the head is in the author's fork. */
  openPull({ head = 'feature', base = this.defaultBranch, files, fork = false, draft = false, ...rest } = {}) {
    const { author = fork ? 'contributor' : 'maintainer', title = 'Change something' } = rest;
    const headRepository = fork ? this.fork(author) : this;
    if (files) headRepository.push({ branch: head, files, author, message: title });
    const fields = { isPull: true, head, base, headRepository, draft, reviews: [], threads: [] };
    const pull = this.openIssue({ ...rest, ...fields, author, title });
    this.refsChanged();
    return pull;
  }

  merge(number) {
    const pull = Object.assign(this.topics.get(number), { state: 'closed', mergedAt: timestamp() });
    this.setBranch(pull.base, pull.mergeSha);
  }

  comment(number, body, { author = 'maintainer' } = {}) {
    const comment = { ...this.newPost(author, body), number };
    this.topics.get(number).comments.push(comment);
    return comment;
  }

  /** Changes the `body` or `title` of any post. Its edit time is a second ahead, so that it is later than all so far. */
  edit(post, changes) {
    return Object.assign(post, changes, { updatedAt: timestamp(Date.now() + 1000) });
  }

  /** `{ state, body, author, comments: [{ path, line, startLine, side, body }] }`. Each comment starts a thread. */
  review(number, options = {}) {
    return addReview(this, this.topics.get(number), options);
  }

  /** Answers in the thread of an inline comment. */
  reply(comment, body, { author = 'maintainer' } = {}) {
    return addReply(this, comment, body, author);
  }

  /** See `addRun` in ci.ts. */
  addRun(options = {}) {
    return addRun(this, options);
  }

  /** A check run of another CI system. See `addCheckRun` in ci.ts. */
  addCheckRun(options = {}) {
    return addCheckRun(this, options);
  }

  /** A commit status. See `addStatus` in ci.ts. */
  addStatus(options = {}) {
    return addStatus(this, options);
  }

  /** Stores any other file that is dropped into a comment, and returns its Markdown. A private one has no signed address. */
  uploadFile(name, bytes) {
    const id = String(this.world.nextId());
    const upload = { bytes, type: 'application/octet-stream', private: this.private, signature: randomUUID() };
    this.world.uploads.set(id, upload);
    return `[${name}](${this.world.url}/user-attachments/files/${id}/${encodeURIComponent(name)})`;
  }

  /** Stores an image as if it were dropped into a comment, and returns the address to put in the Markdown. */
  upload(bytes, type = 'image/png') {
    const id = randomUUID();
    this.world.uploads.set(id, { bytes, type, private: this.private, signature: randomUUID() });
    return `${this.world.url}/user-attachments/assets/${id}`;
  }

  newPost(author, body) {
    const now = timestamp();
    return { id: this.world.nextId(), author, body, reactions: [], createdAt: now, updatedAt: now };
  }

  get issues() {
    return [...this.topics.values()].filter((topic) => !topic.isPull);
  }

  get pulls() {
    return [...this.topics.values()].filter((topic) => topic.isPull);
  }

  get branches() {
    return this.git('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads').split('\n').filter(Boolean);
  }

  /** All comments in a conversation, or those by one author. */
  comments(number, author) {
    return this.topics.get(number).comments.filter((comment) => !author || comment.author === author);
  }

  head(branch = this.defaultBranch) {
    return this.bare.resolve(`refs/heads/${branch}`);
  }

  /** A file's text, or undefined. */
  file(path, ref = this.defaultBranch) {
    const blob = this.bare.resolve(`${ref}:${path}`);
    return blob && this.bare.bytes(['cat-file', 'blob', blob]).toString();
  }

  /** The mode of each path. */
  tree(ref = this.defaultBranch) {
    const entries = this.git('ls-tree', '-r', '-z', ref).split('\0').filter(Boolean);
    return Object.fromEntries(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.slice(0, 6)]));
  }

  /** A pull request's diff, against its merge base. */
  diff(number) {
    const { baseSha, headSha } = this.topics.get(number);
    return this.git('diff', `${baseSha}...${headSha}`);
  }

  /** Any git command on the bare repository. */
  git(...args) {
    return this.bare.git(args);
  }
}
