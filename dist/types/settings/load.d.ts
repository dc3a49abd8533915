import { type Settings } from './../contract/settings.js';
export declare const SETTINGS_FILES: readonly ['.github/agent.yml', '.github/agent.yaml'];
/** Reads a file of the repository from a place that is trusted to give instructions. */
export type TrustedReader = (path: string) => Promise<string | undefined>;
export declare function loadSettings(read: TrustedReader): Promise<Settings>;
