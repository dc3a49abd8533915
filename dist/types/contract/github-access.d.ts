/** Where GitHub is, and how to act there. */
export interface GitHubAccess {
    apiUrl: string;
    graphqlUrl: string;
    serverUrl: string;
    /** Asked before every request, so it should cache. `refresh` says that GitHub refused the last answer. */
    token(options?: {
        refresh?: boolean;
    }): Promise<string>;
    /** The account behind the token. An App must give it (`slug[bot]`), since its tokens cannot ask. */
    login?: string;
    /** The first pause after a passing fault; later ones double. */
    retryDelayMs?: number;
}
