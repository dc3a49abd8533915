import { type ThreadStore } from './transcript.js';
export interface FileThreads extends ThreadStore {
    /** The thread that was saved last. */
    latest(): Promise<string | undefined>;
}
export declare function createFileThreads(folder: string): FileThreads;
