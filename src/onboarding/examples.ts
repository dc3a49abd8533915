import chore from '../../examples/chore.yml?raw';
import ci from '../../examples/ci.yml?raw';
import commands from '../../examples/commands.yml?raw';
import review from '../../examples/review.yml?raw';
import verify from '../../examples/verify.yml?raw';

/** The ready-made workflows. `init` writes them, and `doctor` holds a repository's own against their permissions. */
export const EXAMPLES = Object.freeze({ commands, ci, verify, review, chore });

export type ExampleName = keyof typeof EXAMPLES;
