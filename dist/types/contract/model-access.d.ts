import type { Environment } from './machine.js';
import { type ModelApi } from './settings.js';
/** Trades a workflow's OIDC token for access, so that no key is stored. */
export type WorkloadIdentity = {
    serviceAccountId?: string;
    idToken(): Promise<string>;
} & ({
    vendor: 'openai';
    identityProviderId: string;
    serviceAccountId: string;
} | {
    vendor: 'anthropic';
    federationRuleId: string;
    organizationId: string;
    workspaceId?: string;
});
export interface ModelEndpoint {
    apiKey?: string;
    /** The vendor's own, when absent. */
    baseUrl?: string;
    /** Used where there is no key. */
    identity?: WorkloadIdentity;
}
/** Where models are served: by OpenAI or any other server, and by Anthropic or a gateway to it. */
export interface ModelAccess extends ModelEndpoint {
    anthropic?: ModelEndpoint;
    /** Overrides the `modelApi` setting. */
    api?: ModelApi;
}
export declare const hasCredential: (endpoint?: ModelEndpoint) => boolean;
export declare const hasModelKey: (access: ModelAccess) => boolean;
/** The entry point's choice of API comes before the repository's. */
export declare const withApi: (access: ModelAccess, setting?: ModelApi) => ModelAccess;
/** An address that a person gave without saying whose it is. It goes with the key that will be used. */
export declare function withBaseUrl(access: ModelAccess, baseUrl: string | undefined): ModelAccess;
export declare function modelAccessFrom(env: Environment): ModelAccess;
