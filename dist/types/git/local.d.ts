import type { Machine } from './../contract/machine.js';
import { type Remote } from './remote.js';
import { Git } from './run.js';
export interface Delivery {
    /** Any folder of the caller's repository. */
    workdir: string;
    branch: string;
    commit: string;
}
export type DeliveryResult = {
    kind: 'delivered';
} | {
    kind: 'checked-out' | 'moved' | 'refused';
    message: string;
};
/** A caller's repository as a mirror's remote, to look up and fetch from. */
export declare const localRemote: (workdir: string) => Remote;
/** The commit that a revision, as a person types it (`main`, `origin/main`, `HEAD~2`), names in their repository. */
export declare function resolveLocal(workdir: string, machine: Machine, revision: string): Promise<string | undefined>;
/** The commit to compare a caller's work with: the one that `ref` names, or else the tip of the default branch. */
export declare function findLocalBase(workdir: string, machine: Machine, ref?: string): Promise<string>;
/** A file's text at a commit of a caller's repository. Links that stay inside the tree are followed. */
export declare function readLocal(workdir: string, machine: Machine, commit: string, path: string): Promise<string | undefined>;
/** Where a caller's repository keeps these files, which a linked worktree does not keep under its own `.git`. */
export declare const localGitPaths: (workdir: string, machine: Machine, names: readonly string[]) => Promise<string[]>;
/** The repository's own git folder, and the one that it shares with its worktrees. */
export declare function localGitFolders(workdir: string, machine: Machine): Promise<string[]>;
/** The folders that it borrows objects from. */
export declare function localAlternates(workdir: string, machine: Machine): Promise<string[]>;
/** The person's own ignore file. A repository could name any file of the machine, so its configuration has no say. */
export declare function globalIgnoreFile(workdir: string, machine: Machine): Promise<string | undefined>;
/** The files of a caller's working tree that git tracks or would add. */
export declare function listLocalFiles(workdir: string, machine: Machine): Promise<string[]>;
/** The address of the remote `origin`, as it is written. It may hold a credential. */
export declare function originUrl(workdir: string, machine: Machine): Promise<string | undefined>;
export declare function deliver(mirror: Git, { workdir, branch, commit }: Delivery): Promise<DeliveryResult>;
