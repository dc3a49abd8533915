import { z } from './../zod/index.cjs';
export declare const taskNameSchema: z.ZodEnum<{
    ask: "ask";
    fix: "fix";
    investigate: "investigate";
    plan: "plan";
    prompt: "prompt";
    reproduce: "reproduce";
    review: "review";
    setup: "setup";
    verify: "verify";
}>;
export declare const modelApiSchema: z.ZodEnum<{
    chat: "chat";
    messages: "messages";
    responses: "responses";
}>;
export declare const permissionModeSchema: z.ZodEnum<{
    "full-access": "full-access";
    "read-only": "read-only";
    "workspace-write": "workspace-write";
}>;
export declare const sandboxModeSchema: z.ZodEnum<{
    "allow-list": "allow-list";
    offline: "offline";
    public: "public";
}>;
export declare const approvalPolicySchema: z.ZodEnum<{
    always: "always";
    never: "never";
    "on-request": "on-request";
}>;
export declare const effortSchema: z.ZodEnum<{
    high: "high";
    low: "low";
    max: "max";
    medium: "medium";
    minimal: "minimal";
    none: "none";
    xhigh: "xhigh";
}>;
export declare const toolGroupSchema: z.ZodEnum<{
    ci: "ci";
    files: "files";
    git: "git";
    github: "github";
    patch: "patch";
    shell: "shell";
    tests: "tests";
}>;
declare const priceSchema: z.ZodObject<{
    input: z.ZodNumber;
    cachedInput: z.ZodOptional<z.ZodNumber>;
    cacheWrite: z.ZodOptional<z.ZodNumber>;
    output: z.ZodNumber;
    contextWindow: z.ZodOptional<z.ZodInt>;
}, z.core.$strict>;
export declare const pricesSchema: z.ZodRecord<z.ZodString, z.ZodObject<{
    input: z.ZodNumber;
    cachedInput: z.ZodOptional<z.ZodNumber>;
    cacheWrite: z.ZodOptional<z.ZodNumber>;
    output: z.ZodNumber;
    contextWindow: z.ZodOptional<z.ZodInt>;
}, z.core.$strict>>;
declare const mcpServerSchema: z.ZodObject<{
    command: z.ZodString;
    tools: z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>;
}, z.core.$strict>;
export declare const limitsSchema: z.ZodObject<{
    usd: z.ZodDefault<z.ZodNumber>;
    usdPerThread: z.ZodDefault<z.ZodNumber>;
    usdPerMonth: z.ZodOptional<z.ZodNumber>;
    turns: z.ZodDefault<z.ZodInt>;
    minutes: z.ZodDefault<z.ZodNumber>;
    tokens: z.ZodDefault<z.ZodInt>;
}, z.core.$strict>;
export declare const settingsSchema: z.ZodObject<{
    extends: z.ZodOptional<z.ZodString>;
    model: z.ZodOptional<z.ZodString>;
    models: z.ZodDefault<z.ZodRecord<z.ZodEnum<{
        ask: "ask";
        fix: "fix";
        investigate: "investigate";
        plan: "plan";
        prompt: "prompt";
        reproduce: "reproduce";
        review: "review";
        setup: "setup";
        verify: "verify";
    }> & z.core.$partial, z.ZodString>>;
    modelApi: z.ZodOptional<z.ZodEnum<{
        chat: "chat";
        messages: "messages";
        responses: "responses";
    }>>;
    prices: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        input: z.ZodNumber;
        cachedInput: z.ZodOptional<z.ZodNumber>;
        cacheWrite: z.ZodOptional<z.ZodNumber>;
        output: z.ZodNumber;
        contextWindow: z.ZodOptional<z.ZodInt>;
    }, z.core.$strict>>>;
    effort: z.ZodDefault<z.ZodEnum<{
        high: "high";
        low: "low";
        max: "max";
        medium: "medium";
        minimal: "minimal";
        none: "none";
        xhigh: "xhigh";
    }>>;
    instructions: z.ZodDefault<z.ZodString>;
    setup: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    test: z.ZodOptional<z.ZodString>;
    checks: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    format: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    services: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        start: z.ZodString;
        ready: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>>;
    env: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodPipe<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean]>, z.ZodCoercedString<string | number | boolean>>>>;
    sandboxMode: z.ZodDefault<z.ZodEnum<{
        "allow-list": "allow-list";
        offline: "offline";
        public: "public";
    }>>;
    network: z.ZodPrefault<z.ZodObject<{
        allow: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    }, z.core.$strict>>;
    approvalPolicy: z.ZodDefault<z.ZodEnum<{
        always: "always";
        never: "never";
        "on-request": "on-request";
    }>>;
    allowedTools: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodEnum<{
        ci: "ci";
        files: "files";
        git: "git";
        github: "github";
        patch: "patch";
        shell: "shell";
        tests: "tests";
    }>>, unknown>>;
    mcp: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
        command: z.ZodString;
        tools: z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>;
    }, z.core.$strict>>>;
    protectedPaths: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    limits: z.ZodPrefault<z.ZodObject<{
        usd: z.ZodDefault<z.ZodNumber>;
        usdPerThread: z.ZodDefault<z.ZodNumber>;
        usdPerMonth: z.ZodOptional<z.ZodNumber>;
        turns: z.ZodDefault<z.ZodInt>;
        minutes: z.ZodDefault<z.ZodNumber>;
        tokens: z.ZodDefault<z.ZodInt>;
    }, z.core.$strict>>;
    commits: z.ZodPrefault<z.ZodObject<{
        signed: z.ZodDefault<z.ZodBoolean>;
        signOff: z.ZodDefault<z.ZodBoolean>;
    }, z.core.$strict>>;
    pullRequests: z.ZodPrefault<z.ZodObject<{
        base: z.ZodOptional<z.ZodString>;
        branchPrefix: z.ZodDefault<z.ZodString>;
        labels: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        reviewers: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    }, z.core.$strict>>;
    ci: z.ZodPrefault<z.ZodObject<{
        investigate: z.ZodDefault<z.ZodBoolean>;
        rerun: z.ZodDefault<z.ZodBoolean>;
        fix: z.ZodDefault<z.ZodEnum<{
            all: "all";
            never: "never";
            own: "own";
        }>>;
        maxAttempts: z.ZodDefault<z.ZodInt>;
        maxPerDay: z.ZodDefault<z.ZodInt>;
        branches: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
        bots: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    }, z.core.$strict>>;
    review: z.ZodPrefault<z.ZodObject<{
        auto: z.ZodDefault<z.ZodEnum<{
            agents: "agents";
            all: "all";
            never: "never";
        }>>;
        maxFindings: z.ZodDefault<z.ZodInt>;
        ignore: z.ZodDefault<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export type Settings = z.infer<typeof settingsSchema>;
/** The settings of one run, whose model has been chosen. */
export type RunSettings = Settings & {
    model: string;
};
export type ModelApi = z.infer<typeof modelApiSchema>;
export type Prices = z.infer<typeof pricesSchema>;
export type Price = z.infer<typeof priceSchema>;
export type McpServer = z.infer<typeof mcpServerSchema>;
export type Limits = z.infer<typeof limitsSchema>;
export type PermissionMode = z.infer<typeof permissionModeSchema>;
export type SandboxMode = z.infer<typeof sandboxModeSchema>;
export type Effort = z.infer<typeof effortSchema>;
export type ToolGroup = z.infer<typeof toolGroupSchema>;
export {};
