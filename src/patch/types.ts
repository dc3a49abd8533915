export interface HunkLine {
  kind: 'keep' | 'remove' | 'add';
  text: string;
}

export interface Hunk {
  /** The text of its `@@` lines, outermost first, such as a class and then its method. */
  anchors: string[];
  lines: HunkLine[];
  atEndOfFile: boolean;
}

export type Operation =
  | { kind: 'add'; path: string; lines: string[] }
  | { kind: 'delete'; path: string }
  | { kind: 'update'; path: string; moveTo?: string; hunks: Hunk[] };

/** A patch that cannot be read or does not fit. The message tells its author what to mend. */
export class PatchError extends Error {
  override name = 'PatchError';
}
