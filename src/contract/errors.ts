/** A failure that a person can mend. Its message names the cause and the remedy, and is shown without a stack. */
export class UserError extends Error {
  override name = 'UserError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
