/** A failure that a person can mend. Its message names the cause and the remedy, and is shown without a stack. */
export declare class UserError extends Error {
    name: string;
}
export declare const messageOf: (error: unknown) => string;
