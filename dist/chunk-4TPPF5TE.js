const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as d}from"./chunk-BI4T3HDT.js";import{i as f,j as w}from"./chunk-FDX6I3PA.js";import{a as g}from"./chunk-6VOWTU5G.js";import{a as S}from"./chunk-Z4X57OSD.js";import{a as t}from"./chunk-VZ4JGLO6.js";import{a as p}from"./chunk-5WOG2MZK.js";import{b as h,d as l}from"./chunk-7VARLHUY.js";var b=h((V,y)=>{y.exports=process.getBuiltinModule("node:fs/promises")});var k=h((Q,v)=>{v.exports=process.getBuiltinModule("node:path")});var _=l(b(),1),P=l(k(),1);function C(e){let s=URL.parse(e.includes("://")?e:`ssh://${e.replace(":","/")}`),[,r,n]=/^\/+([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(s?.pathname??"")??[];return!s?.host||!e.includes(":")||!r||!n?void 0:/^https?:$/.test(s.protocol)?{serverUrl:s.origin,repository:{owner:r,name:n}}:{serverUrl:`https://${/^(ssh\.)?github(\.com)?(-[\w-]+)?$/i.test(s.hostname)?"github.com":s.hostname}`,repository:{owner:r,name:n}}}async function re(e,s){let r=(0,P.resolve)(e);await(0,_.stat)(r).catch(()=>{throw new p(`The folder ${r} does not exist. Check the path.`)});let n=g(r);if(!n)throw new p(`${r} is not in a git repository. Run this in a clone, or give --workdir.`);let[o,i]=await Promise.all([f(n,s),w(n,s)]);return{root:n,files:{paths:o,read:d(n)},origin:i?C(i):void 0}}function A(e,s,r){return e?`${e.serverUrl}/${e.repository.owner}/${e.repository.name}/settings/${s}`:`Settings \u2192 ${r}`}var oe=e=>`Add the model's key as the secret OPENAI_API_KEY at ${A(e,"secrets/actions","Secrets and variables \u2192 Actions")}`,ne=e=>`Tick "Allow GitHub Actions to create and approve pull requests" at ${A(e,"actions","Actions \u2192 General")}`;var O=`name: Pullwright chore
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
      - uses: pullwright/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          # The same words keep the same branch, so there is one open pull request at most.
          command: >-
            fix Find one public function that no test covers, and add tests for it.
            If they show a bug, fix that too.
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another Responses API server
`;var E=`name: Pullwright CI
on:
  workflow_run: # zizmor: ignore[dangerous-triggers] the failed commit's code runs only in the sandbox
    workflows: [CI] # the \`name\` of each workflow to watch
    types: [completed]
  check_run: { types: [completed] } # CI systems other than Actions
permissions: {}
jobs:
  investigate:
    # A success matters too: it marks an earlier diagnosis as resolved.
    if: >-
      !contains(fromJSON('["cancelled", "skipped", "neutral"]'),
      github.event.workflow_run.conclusion || github.event.check_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push a repair
      issues: write # report a failure on the default branch
      pull-requests: write # post the diagnosis
      checks: read # read annotations
      actions: write # read logs and re-run failed jobs
    steps:
      - uses: pullwright/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another Responses API server
`;var I=`name: Pullwright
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
      || (github.event.review.state == 'changes_requested' && startsWith(github.event.pull_request.head.ref, 'agent/'))
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write # push the change
      issues: write # answer on issues
      pull-requests: write # open, review and answer on pull requests
      checks: write # report the verdict of /agent verify
      actions: write # read CI logs and re-run failed jobs
    steps:
      - uses: pullwright/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another Responses API server
`;var R=`# Reviews pull requests unasked, under \`review.auto\` in .github/agent.yml.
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
      contents: read # fetch the change
      issues: read # read the issue that it answers
      pull-requests: write # post the review
    steps:
      - uses: pullwright/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          openai-api-key: \${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] no deployment here
          base-url: \${{ vars.OPENAI_BASE_URL }} # optional: another Responses API server
`;var $=`name: Pullwright verify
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
      - uses: pullwright/pullwright@v1 # zizmor: ignore[unpinned-uses] the tag follows releases
        with:
          command: verify
`;var de=Object.freeze({commands:I,ci:E,verify:$,review:R,chore:O}),ye="pullwright/pullwright@v1";var x=l(S(),1);var K=/^\.github\/workflows\/[^/]+\.ya?ml$/,B=["pull_request","push","merge_group"],z=t.union([t.string(),t.record(t.string(),t.string())]).optional(),q=t.record(t.string(),t.unknown()).catch({}),M=t.object({uses:t.string().default(""),with:q}),F=t.object({permissions:z,steps:t.array(M).optional()}),H=t.object({name:t.coerce.string().optional(),on:t.union([t.record(t.string(),t.unknown()),t.union([t.string(),t.array(t.string())]).transform(e=>Object.fromEntries([e].flat().map(s=>[s,null])))]),permissions:z,jobs:t.record(t.string(),F)}),G=t.object({workflows:t.union([t.string(),t.array(t.coerce.string())])});function Y(e,s){if(s.prompt||s["prompt-file"])return"prompt";let[r]=/(?<=^\s*(\/agent\s+)?)\w+/.exec(String(s.command??"").toLowerCase())??[];return r==="verify"||r==="review"?r:"issue_comment"in e||"issues"in e?"commands":"workflow_run"in e||"check_run"in e?"ci":r?"chore":"review"}function D(e,s){let r=Object.keys(q.parse(s)),n=r.some(o=>o.startsWith("tags"))&&!r.some(o=>o.startsWith("branches"));return B.includes(e)&&!n}function J({steps:e},s){let r=e===void 0,n=o=>"pull_request"in s&&o.startsWith("actions/checkout@");return r||e.some(({uses:o})=>o===""||n(o))}function X(e,s){let r=(0,x.parseDocument)(s),n;try{n=r.errors.length===0&&r.toJS()}catch{return}let{data:o}=H.safeParse(n);if(!o)return;let{on:i}=o,c=Object.values(o.jobs).flatMap(u=>(u.steps??[]).filter(a=>/pullwright[^/]*(@|$)/i.test(a.uses)).map(a=>({purpose:Y(i,a.with),permissions:u.permissions??o.permissions,ownToken:!/^$|github\.token|secrets\.GITHUB_TOKEN\b/i.test(String(a.with["github-token"]??"")),hasKey:!!a.with["openai-api-key"]}))),m=Object.values(o.jobs),j=c.length<m.length&&m.some(u=>J(u,i));return{path:e,name:o.name??e,isCi:j&&Object.entries(i).some(([u,a])=>D(u,a)),watches:[G.safeParse(i.workflow_run).data?.workflows??[]].flat(),uses:c}}async function ke(e){let s=[],r=[];for(let n of e.paths.filter(o=>K.test(o)).sort()){let o=await e.read(n);if(o===void 0)continue;let i=X(n,o);i?s.push(i):r.push(n)}return{workflows:s,unreadable:r}}var _e=e=>e.replace(/[*?+[\]\\]|^!/g,"\\$&");export{de as a,ye as b,X as c,ke as d,_e as e,re as f,oe as g,ne as h};
