/** Where GitHub is, and how to act there. */
export interface GitHubAccess {
    apiUrl: string;
    graphqlUrl: string;
    serverUrl: string;
    /**
     * Asked before every request, so it should cache. `refresh` says that GitHub refused the last answer. `toRead` names
     * another repository of the same owner, whose settings are wanted; a source with only one token can ignore it.
     */
    token(options?: {
        refresh?: boolean;
        toRead?: string;
    }): Promise<string>;
    /** The owner's `.github` repository lies beneath every other's settings, without `extends`. */
    ownerDefaults?: boolean;
    /** The account behind the token. An App must give it (`slug[bot]`), since its tokens cannot ask. */
    login?: string;
    /** The first pause after a passing fault; later ones double. */
    retryDelayMs?: number;
}
