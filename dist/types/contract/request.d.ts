import { z } from './../zod/index.cjs';
import { taskNameSchema } from './settings.js';
export { taskNameSchema };
export declare const repositorySchema: z.ZodObject<{
    owner: z.ZodString;
    name: z.ZodString;
}, z.core.$strip>;
export declare const issueSubjectSchema: z.ZodObject<{
    number: z.ZodInt;
    title: z.ZodString;
    body: z.ZodString;
    author: z.ZodString;
    kind: z.ZodLiteral<"issue">;
}, z.core.$strip>;
export declare const pullSubjectSchema: z.ZodObject<{
    number: z.ZodInt;
    title: z.ZodString;
    body: z.ZodString;
    author: z.ZodString;
    kind: z.ZodLiteral<"pull">;
    headSha: z.ZodString;
    headRef: z.ZodString;
    baseRef: z.ZodString;
    fork: z.ZodBoolean;
}, z.core.$strip>;
/** What a run is about, as it stood when the person asked. */
declare const subjectSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{
    number: z.ZodInt;
    title: z.ZodString;
    body: z.ZodString;
    author: z.ZodString;
    kind: z.ZodLiteral<"issue">;
}, z.core.$strip>, z.ZodObject<{
    number: z.ZodInt;
    title: z.ZodString;
    body: z.ZodString;
    author: z.ZodString;
    kind: z.ZodLiteral<"pull">;
    headSha: z.ZodString;
    headRef: z.ZodString;
    baseRef: z.ZodString;
    fork: z.ZodBoolean;
}, z.core.$strip>, z.ZodObject<{
    kind: z.ZodLiteral<"repository">;
    branch: z.ZodOptional<z.ZodString>;
}, z.core.$strip>], "kind">;
declare const githubOriginSchema: z.ZodObject<{
    kind: z.ZodLiteral<"github">;
    repository: z.ZodObject<{
        owner: z.ZodString;
        name: z.ZodString;
    }, z.core.$strip>;
    subject: z.ZodDiscriminatedUnion<[z.ZodObject<{
        number: z.ZodInt;
        title: z.ZodString;
        body: z.ZodString;
        author: z.ZodString;
        kind: z.ZodLiteral<"issue">;
    }, z.core.$strip>, z.ZodObject<{
        number: z.ZodInt;
        title: z.ZodString;
        body: z.ZodString;
        author: z.ZodString;
        kind: z.ZodLiteral<"pull">;
        headSha: z.ZodString;
        headRef: z.ZodString;
        baseRef: z.ZodString;
        fork: z.ZodBoolean;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"repository">;
        branch: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>], "kind">;
    comment: z.ZodOptional<z.ZodObject<{
        kind: z.ZodEnum<{
            inline: "inline";
            issue: "issue";
            review: "review";
        }>;
        id: z.ZodInt;
    }, z.core.$strip>>;
    ci: z.ZodOptional<z.ZodDiscriminatedUnion<[z.ZodObject<{
        kind: z.ZodEnum<{
            check_run: "check_run";
            workflow_run: "workflow_run";
        }>;
        id: z.ZodInt;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"status">;
        id: z.ZodInt;
        commit: z.ZodString;
    }, z.core.$strip>], "kind">>;
    range: z.ZodOptional<z.ZodObject<{
        base: z.ZodString;
        head: z.ZodString;
    }, z.core.$strip>>;
}, z.core.$strip>;
declare const folderOriginSchema: z.ZodObject<{
    kind: z.ZodLiteral<"folder">;
    workdir: z.ZodString;
    branch: z.ZodOptional<z.ZodString>;
    commit: z.ZodOptional<z.ZodString>;
    base: z.ZodOptional<z.ZodString>;
    skipSetup: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strip>;
export declare const attachmentSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{
    kind: z.ZodLiteral<"image">;
    name: z.ZodString;
    dataUrl: z.ZodString;
}, z.core.$strip>, z.ZodObject<{
    kind: z.ZodLiteral<"text">;
    name: z.ZodString;
    text: z.ZodString;
}, z.core.$strip>], "kind">;
/** The caller's choices, laid over the repository's settings and under the operator's limits. */
export declare const overridesSchema: z.ZodObject<{
    model: z.ZodOptional<z.ZodString>;
    effort: z.ZodOptional<z.ZodEnum<{
        high: "high";
        low: "low";
        max: "max";
        medium: "medium";
        minimal: "minimal";
        none: "none";
        xhigh: "xhigh";
    }>>;
    permissionMode: z.ZodOptional<z.ZodEnum<{
        "full-access": "full-access";
        "read-only": "read-only";
        "workspace-write": "workspace-write";
    }>>;
    sandboxMode: z.ZodOptional<z.ZodEnum<{
        "allow-list": "allow-list";
        offline: "offline";
        public: "public";
    }>>;
    approvalPolicy: z.ZodOptional<z.ZodEnum<{
        always: "always";
        never: "never";
        "on-request": "on-request";
    }>>;
    allowedTools: z.ZodOptional<z.ZodArray<z.ZodEnum<{
        ci: "ci";
        files: "files";
        git: "git";
        github: "github";
        patch: "patch";
        shell: "shell";
        tests: "tests";
    }>>>;
}, z.core.$strip>;
export declare const runRequestSchema: z.ZodObject<{
    id: z.ZodString;
    threadId: z.ZodString;
    task: z.ZodEnum<{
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
    text: z.ZodString;
    actor: z.ZodString;
    automatic: z.ZodDefault<z.ZodBoolean>;
    requestedAt: z.ZodISODateTime;
    origin: z.ZodDiscriminatedUnion<[z.ZodObject<{
        kind: z.ZodLiteral<"github">;
        repository: z.ZodObject<{
            owner: z.ZodString;
            name: z.ZodString;
        }, z.core.$strip>;
        subject: z.ZodDiscriminatedUnion<[z.ZodObject<{
            number: z.ZodInt;
            title: z.ZodString;
            body: z.ZodString;
            author: z.ZodString;
            kind: z.ZodLiteral<"issue">;
        }, z.core.$strip>, z.ZodObject<{
            number: z.ZodInt;
            title: z.ZodString;
            body: z.ZodString;
            author: z.ZodString;
            kind: z.ZodLiteral<"pull">;
            headSha: z.ZodString;
            headRef: z.ZodString;
            baseRef: z.ZodString;
            fork: z.ZodBoolean;
        }, z.core.$strip>, z.ZodObject<{
            kind: z.ZodLiteral<"repository">;
            branch: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>], "kind">;
        comment: z.ZodOptional<z.ZodObject<{
            kind: z.ZodEnum<{
                inline: "inline";
                issue: "issue";
                review: "review";
            }>;
            id: z.ZodInt;
        }, z.core.$strip>>;
        ci: z.ZodOptional<z.ZodDiscriminatedUnion<[z.ZodObject<{
            kind: z.ZodEnum<{
                check_run: "check_run";
                workflow_run: "workflow_run";
            }>;
            id: z.ZodInt;
        }, z.core.$strip>, z.ZodObject<{
            kind: z.ZodLiteral<"status">;
            id: z.ZodInt;
            commit: z.ZodString;
        }, z.core.$strip>], "kind">>;
        range: z.ZodOptional<z.ZodObject<{
            base: z.ZodString;
            head: z.ZodString;
        }, z.core.$strip>>;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"folder">;
        workdir: z.ZodString;
        branch: z.ZodOptional<z.ZodString>;
        commit: z.ZodOptional<z.ZodString>;
        base: z.ZodOptional<z.ZodString>;
        skipSetup: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>], "kind">;
    overrides: z.ZodDefault<z.ZodObject<{
        model: z.ZodOptional<z.ZodString>;
        effort: z.ZodOptional<z.ZodEnum<{
            high: "high";
            low: "low";
            max: "max";
            medium: "medium";
            minimal: "minimal";
            none: "none";
            xhigh: "xhigh";
        }>>;
        permissionMode: z.ZodOptional<z.ZodEnum<{
            "full-access": "full-access";
            "read-only": "read-only";
            "workspace-write": "workspace-write";
        }>>;
        sandboxMode: z.ZodOptional<z.ZodEnum<{
            "allow-list": "allow-list";
            offline: "offline";
            public: "public";
        }>>;
        approvalPolicy: z.ZodOptional<z.ZodEnum<{
            always: "always";
            never: "never";
            "on-request": "on-request";
        }>>;
        allowedTools: z.ZodOptional<z.ZodArray<z.ZodEnum<{
            ci: "ci";
            files: "files";
            git: "git";
            github: "github";
            patch: "patch";
            shell: "shell";
            tests: "tests";
        }>>>;
    }, z.core.$strip>>;
    attachments: z.ZodDefault<z.ZodArray<z.ZodDiscriminatedUnion<[z.ZodObject<{
        kind: z.ZodLiteral<"image">;
        name: z.ZodString;
        dataUrl: z.ZodString;
    }, z.core.$strip>, z.ZodObject<{
        kind: z.ZodLiteral<"text">;
        name: z.ZodString;
        text: z.ZodString;
    }, z.core.$strip>], "kind">>>;
    outputSchema: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    dryRun: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strip>;
export type TaskName = z.infer<typeof taskNameSchema>;
export type Repository = z.infer<typeof repositorySchema>;
export type IssueSubject = z.infer<typeof issueSubjectSchema>;
export type PullSubject = z.infer<typeof pullSubjectSchema>;
export type Subject = z.infer<typeof subjectSchema>;
export type GitHubOrigin = z.infer<typeof githubOriginSchema>;
export type FolderOrigin = z.infer<typeof folderOriginSchema>;
export type Attachment = z.infer<typeof attachmentSchema>;
export type Overrides = z.infer<typeof overridesSchema>;
export type RunRequest = z.infer<typeof runRequestSchema>;
export type RunRequestInput = z.input<typeof runRequestSchema>;
