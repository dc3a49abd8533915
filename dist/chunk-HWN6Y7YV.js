const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{h,j as d,m}from"./chunk-YTBHQOIA.js";import{a as p}from"./chunk-DNAQALMT.js";import{z as c}from"./chunk-VXZJL6LD.js";var A="YOUR_GITHUB_ORG/pullwright",K="Put a copy of Pullwright in a repository of yours, and run `pullwright init --action OWNER/pullwright@REF`.",E=/^([\w.-]+\/[\w.-]+)@([\w./-]+)$/,U=/^ *(?:# )?Replace `?YOUR_GITHUB_ORG\b.*(?:\r?\n){1,2}/gm;function z(e){let{repository:s}=c.object({repository:c.string().default(A)}).parse(e);return s.replace(/^github:/,"")}var F={repository:z(p),ref:"v1"};function D(e){let[,s,t]=E.exec(e)??[];return s&&t?{repository:s,ref:t}:void 0}var M=({repository:e,ref:s})=>`${e}@${s}`,x=e=>e.startsWith("YOUR_GITHUB_ORG/"),J=e=>/^pullwright\//i.test(e);function X(e,s,t){let r=new RegExp(String.raw`(?<![\w.-])${RegExp.escape(s)}(/[\w./-]*)?(@v1\b)?(?![\w-])`,"g");return(x(t.repository)?e:e.replace(U,"")).replace(r,(o,a="",u)=>`${t.repository}${a}${u?`@${t.ref}`:""}`)}var w=`name: Pullwright chore
on:
  schedule: [{ cron: "17 6 * * 1" }] # Mondays, 06:17 UTC
  workflow_dispatch:
permissions: {}
jobs:
  chore:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push the change
      pull-requests: write # open the pull request
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          # The same words keep the same branch, so there is one open pull request at most.
          command: >-
            fix Find one public function that no test covers, and add tests for it.
            If they show a bug, fix that too.
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: \${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another model server
`;var g=`name: Pullwright CI
on:
  workflow_run: # zizmor: ignore[dangerous-triggers] the failed commit's code runs only in the sandbox
    workflows: [CI] # the \`name\` of each workflow to watch
    types: [completed]
  check_run: { types: [completed] } # CI systems other than Actions
  status: # and those that report only commit statuses
permissions: {}
jobs:
  investigate:
    # A success matters too: it marks an earlier diagnosis as resolved.
    if: >-
      !contains(fromJSON('["cancelled", "skipped", "neutral", "pending"]'),
      github.event.workflow_run.conclusion || github.event.check_run.conclusion || github.event.state)
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push a repair
      issues: write # report a failure on the default branch
      pull-requests: write # post the diagnosis
      checks: read # read annotations
      statuses: read # read commit statuses
      actions: write # read logs and re-run failed jobs
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: \${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another model server
`;var f=`name: Pullwright
on:
  issue_comment: { types: [created] }
  issues: { types: [labeled] }
  pull_request: { types: [labeled] }
  pull_request_review: { types: [submitted] }
  pull_request_review_comment: { types: [created] }
permissions: {}
jobs:
  agent:
    if: >-
      contains(github.event.comment.body, '/agent') || contains(github.event.review.body, '/agent')
      || github.event.label.name == 'agent'
      || (github.event.comment && contains(github.event.issue.labels.*.name, 'agent:question'))
      || (github.event.review.state == 'changes_requested' && startsWith(github.event.pull_request.head.ref, 'agent'))
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push the change
      issues: write # answer on issues
      pull-requests: write # open, review and answer on pull requests
      checks: write # report the verdict of /agent verify
      statuses: read # read commit statuses
      actions: write # read CI logs and re-run failed jobs
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: \${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another model server
`;var _=`# Reviews pull requests unasked, under \`review.auto\` in .github/agent.yml.
name: Pullwright review
on:
  pull_request: { types: [opened, reopened, synchronize, ready_for_review] }
permissions: {}
jobs:
  review:
    # A fork's pull request gets no secrets here. Comment \`/agent review\` on it.
    if: github.event.pull_request.head.repo.full_name == github.repository && !github.event.pull_request.draft
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # fetch the change; GitHub wants write to resolve a mended finding
      issues: read # read the issue that it answers
      pull-requests: write # post the review
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          anthropic-api-key: \${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env] one key is enough
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another model server
`;var y=`name: Pullwright verify
on:
  pull_request:
  merge_group:
permissions: {}
jobs:
  verify: # a branch rule can require this check
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read # fetch the change
      pull-requests: read # look for a writer's /agent accept
    steps:
      # Replace YOUR_GITHUB_ORG with the account that holds your copy of Pullwright, and v1 with a tag or commit there.
      - uses: YOUR_GITHUB_ORG/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          command: verify
`;var ue=Object.freeze({commands:f,ci:g,verify:y,review:_,chore:w});var N=["pull_request","push","merge_group"],v=e=>["workflow_run","check_run","status"].some(s=>s in e);function b(e,s){if(s.prompt||s["prompt-file"])return"prompt";let[t]=/(?<=^\s*(\/agent\s+)?)\w+/.exec(String(s.command??"").toLowerCase())??[];return t==="verify"||t==="review"?t:"issue_comment"in e||"issues"in e||"workflow_call"in e?"commands":v(e)?"ci":t?"chore":"review"}function C({steps:e,uses:s},t){let r=o=>"pull_request"in t&&o.startsWith("actions/checkout@");return s!==void 0||e.some(({uses:o})=>o===void 0||r(o))}var Y=/(?<=(?<!!\s*)startsWith\(\s*github\.[\w.]*head[._]ref\s*,\s*')[^']*/gi,B=/\/pullwright[^/]*\.ya?ml@/i,S=/api-key$|^openai-identity-provider-id$|^anthropic-federation-rule-id$/;function W(e,s){let t=h(s);if(!t)return;let{on:r}=t,o=Object.values(t.jobs),a=o.flatMap(n=>n.steps.filter(i=>/pullwright[^/]*(@|$)/i.test(i.uses??"")).map(i=>({purpose:b(r,i.with),address:i.uses??"",branchPrefixes:String(n.if).match(Y)??[],permissions:n.permissions??t.permissions,ownToken:!/^$|github\.token|secrets\.GITHUB_TOKEN\b/i.test(String(i.with["github-token"]??"")),hasKey:Object.entries(i.with).some(([l,I])=>I&&S.test(l))}))),u=o.filter(n=>B.test(n.uses??"")),k=new Set([b(r,{}),...v(r)?["ci"]:[]]),O=u.flatMap(({uses:n="",permissions:i=t.permissions})=>[...k].map(l=>({purpose:l,address:n,permissions:i,branchPrefixes:void 0,ownToken:!1,hasKey:!0}))),R=[...a,...O],P=a.length+u.length<o.length&&o.some(n=>C(n,r));return{path:e,name:t.name??e,isCi:P&&Object.entries(r).some(([n,i])=>N.includes(n)&&!m(i)),watches:r.workflow_run?.workflows??[],uses:R}}async function pe(e){let s=[],t=[];for(let r of d(e)){let o=await e.read(r);if(o===void 0)continue;let a=W(r,o);a?s.push(a):t.push(r)}return{workflows:s,unreadable:t}}var he=e=>e.replace(/[*?+[\]\\]|^!/g,"\\$&");export{A as a,K as b,F as c,D as d,M as e,x as f,J as g,X as h,ue as i,W as j,pe as k,he as l};
