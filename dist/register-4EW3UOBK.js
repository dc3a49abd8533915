const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as A,b as I}from"./chunk-5J7ZKSOE.js";import"./chunk-OEEKJ6FE.js";import{f as g,i as $,j as O}from"./chunk-WB33JCYG.js";import"./chunk-J2QVN2MQ.js";import{a as oe}from"./chunk-Z4X57OSD.js";import{a as p,b as f}from"./chunk-5WOG2MZK.js";import{z as r}from"./chunk-VXZJL6LD.js";import{b as c,d as a,e as k,f as R}from"./chunk-7VARLHUY.js";var x=c((de,U)=>{U.exports=process.getBuiltinModule("node:crypto")});var T=c((ue,H)=>{H.exports=process.getBuiltinModule("node:events")});var C=c((me,S)=>{S.exports=process.getBuiltinModule("node:fs/promises")});var F=c((fe,B)=>{B.exports=process.getBuiltinModule("node:http")});var E=c((ge,G)=>{G.exports=process.getBuiltinModule("node:path")});var q=a(x(),1),D=a(T(),1),j=a(C(),1),z=a(F(),1),K=a(E(),1),W=a(oe(),1);var M=`# The manifest that \`pullwright serve --register\` sends to GitHub. It adds the server's addresses.
name: Pullwright
description: Turns an issue or a failing check into a pull request that carries its own proof.
public: false

default_permissions:
  actions: write # read CI logs, and re-run failed jobs once
  checks: write # show runs as check runs
  contents: write # fetch, push branches, resolve review threads
  issues: write # comment, react, report a failure of the default branch
  metadata: read # look up who has write access
  pull_requests: write # open, review and update pull requests
  statuses: read # see CI that reports only commit statuses

default_events:
  - check_run
  - issue_comment
  - issues
  - pull_request
  - pull_request_review
  - pull_request_review_comment
  - status
  - workflow_run
`;var L=`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>Register Pullwright</title>
    <style>
      :root { color-scheme: light dark; font: 16px / 1.55 system-ui, sans-serif; }
      body { max-width: 30rem; margin: 20vh auto; padding: 0 1.25rem; }
      button { padding: 0.6rem 1.1rem; border: 0; border-radius: 8px; background: #3451d1; color: white; font: inherit; cursor: pointer; }
    </style>
  </head>
  <body>
    <h1>Register Pullwright</h1>
    <p>GitHub will ask you to name the App, then to choose the repositories that it may work on. The App is private to your account, and its key is saved on this server.</p>
    <form method="post" action="__action__">
      <input type="hidden" name="manifest" value="__manifest__">
      <button type="submit">Register on GitHub</button>
    </form>
  </body>
</html>
`;var ae=3e3,le=r.object({id:r.int(),html_url:r.url(),pem:r.string(),webhook_secret:r.string()});async function Oe(t){var b=[];try{let{env:e}=t;if(e.APP_ID)throw new p(`APP_ID already names the App ${e.APP_ID}. Unset it to register another.`);let s=he(t);let{serverUrl:h,apiUrl:d}=O(e);let o=(0,q.randomBytes)(24).toString("base64url");let Y=e.GH_ORG?`/organizations/${encodeURIComponent(e.GH_ORG.trim())}`:"";let J=`${h}${Y}/settings/apps/new?state=${o}`;let _=(0,K.resolve)(".env");let N=k(b,await ce(_),!0);let v=Promise.withResolvers();async function V(i,n){let l=new URL(i.url??"/",`http://${i.headers.host}`),u=l.searchParams.get("code");if(l.searchParams.get("state")!==o)return g(n,403,"text/plain",'Open the address that "pullwright serve --register" printed.');if(!u)return g(n,200,"text/html",pe(J,{...s,redirect_url:`${l.origin}/`}));let{apps:se}=new A({baseUrl:d,retry:{enabled:!1}}).rest,m=le.parse((await se.createFromManifest({code:u,...I()})).data);await N.appendFile(`
APP_ID=${m.id}
PRIVATE_KEY=${btoa(m.pem)}
WEBHOOK_SECRET=${m.webhook_secret}
`);let P=`${m.html_url}/installations/new`;n.once("close",()=>v.resolve(P)),n.writeHead(302,{location:P}).end()}let w=(0,z.createServer)((i,n)=>V(i,n).catch(l=>{let u=`The App was not registered: ${f(l)}
Open the printed address to try again.`;g(n,502,"text/plain; charset=utf-8",u)}));await(0,D.once)(w.listen(t.port??ae,t.host),"listening").catch(i=>{throw new p(`${f(i)}. Stop what listens there, or set another PORT or HOST.`)});let X=["0.0.0.0","::","::1"].includes(t.host)?"localhost":t.host;let{port:Q}=w.address();console.log(`Open this address to register the App:

  http://${X}:${Q}/?state=${o}
`);let Z=await v.promise;w.close().closeAllConnections();console.log(`Registered. Its id, key and webhook secret are in ${_}.`);console.log(`Install it at ${Z}, then run "pullwright serve" in this folder.`);return 0}catch(ee){var te=ee,re=!0}finally{var y=R(b,te,re);y&&await y}}async function ce(t){try{let e=await(0,j.open)(t,"a");return await e.chmod(384),e}catch(e){throw new p(`The App's key could not be saved here: ${f(e)}. Run this in a folder of your own.`)}}function pe(t,e){let s={action:t,manifest:JSON.stringify(e)},h=(d="")=>d.replace(/[&"<>]/g,o=>`&#${o.charCodeAt(0)};`);return L.replace(/__(action|manifest)__/g,(d,o)=>h(s[o]))}function he({env:t,publicUrl:e}){let s=t.WEBHOOK_PROXY_URL?.trim()||e&&e+$(t);if(!s)throw new p("Set PULLWRIGHT_PUBLIC_URL to the address at which GitHub will reach this server, such as https://agent.example.com. On a laptop, use the address of a tunnel.");return{...r.record(r.string(),r.unknown()).parse((0,W.parse)(M)),url:e??s,hook_attributes:{url:s,active:!0}}}export{Oe as registerApp};
