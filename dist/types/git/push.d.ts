import { type Connection } from './remote.js';
export interface Push {
    commit: string;
    branch: string;
    /** Replaces the branch, but only while it is at this commit (null: while it is absent). Otherwise fast-forwards. */
    lease?: string | null;
    signal?: AbortSignal;
}
export type PushResult = {
    kind: 'pushed';
} | {
    kind: 'moved' | 'workflow-permission' | 'signature-required' | 'refused';
    message: string;
};
export declare function push(connection: Connection, { commit, branch, lease, signal }: Push): Promise<PushResult>;
