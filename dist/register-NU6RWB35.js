const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as $,b as O,d as U,e as A}from"./chunk-ML7B7RBT.js";import{f as g}from"./chunk-MLGV7XNW.js";import"./chunk-OEEKJ6FE.js";import"./chunk-J2QVN2MQ.js";import{a as ne}from"./chunk-Z4X57OSD.js";import{a as r}from"./chunk-VZ4JGLO6.js";import{a as l,b as f}from"./chunk-5WOG2MZK.js";import{b as p,d as a,e as k,f as R}from"./chunk-7VARLHUY.js";var x=p((he,I)=>{I.exports=process.getBuiltinModule("node:crypto")});var T=p((de,H)=>{H.exports=process.getBuiltinModule("node:events")});var C=p((ue,S)=>{S.exports=process.getBuiltinModule("node:fs/promises")});var B=p((fe,F)=>{F.exports=process.getBuiltinModule("node:http")});var G=p((ge,E)=>{E.exports=process.getBuiltinModule("node:path")});var z=a(x(),1),j=a(T(),1),K=a(C(),1),W=a(B(),1),Y=a(G(),1);var L=a(ne(),1);var M=`# The manifest that \`pullwright serve --register\` sends to GitHub. It adds the server's addresses.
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

default_events:
  - check_run
  - issue_comment
  - issues
  - pull_request
  - pull_request_review
  - pull_request_review_comment
  - workflow_run
`;function q({env:t,publicUrl:e}){let o=t.WEBHOOK_PROXY_URL?.trim()||e&&e+$(t);if(!o)throw new l("Set PULLWRIGHT_PUBLIC_URL to the address at which GitHub will reach this server, such as https://agent.example.com. On a laptop, use the address of a tunnel.");return{...r.record(r.string(),r.unknown()).parse((0,L.parse)(M)),url:e??o,hook_attributes:{url:o,active:!0}}}var D=`<!doctype html>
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
`;var le=3e3,ce=r.object({id:r.int(),html_url:r.url(),pem:r.string(),webhook_secret:r.string()});async function He(t){var b=[];try{let{env:e}=t;if(e.APP_ID)throw new l(`APP_ID already names the App ${e.APP_ID}. Unset it to register another.`);let o=q(t);let{serverUrl:m,apiUrl:h}=O(e);let s=(0,z.randomBytes)(24).toString("base64url");let J=e.GH_ORG?`/organizations/${encodeURIComponent(e.GH_ORG.trim())}`:"";let N=`${m}${J}/settings/apps/new?state=${s}`;let _=(0,Y.resolve)(".env");let V=k(b,await pe(_),!0);let v=Promise.withResolvers();async function X(i,n){let c=new URL(i.url??"/",`http://${i.headers.host}`),d=c.searchParams.get("code");if(c.searchParams.get("state")!==s)return g(n,403,"text/plain",'Open the address that "pullwright serve --register" printed.');if(!d)return g(n,200,"text/html",me(N,{...o,redirect_url:`${c.origin}/`}));let{apps:se}=new U({baseUrl:h,retry:{enabled:!1}}).rest,u=ce.parse((await se.createFromManifest({code:d,...A()})).data);await V.appendFile(`
APP_ID=${u.id}
PRIVATE_KEY=${btoa(u.pem)}
WEBHOOK_SECRET=${u.webhook_secret}
`);let P=`${u.html_url}/installations/new`;n.once("close",()=>v.resolve(P)),n.writeHead(302,{location:P}).end()}let w=(0,W.createServer)((i,n)=>X(i,n).catch(c=>{let d=`The App was not registered: ${f(c)}
Open the printed address to try again.`;g(n,502,"text/plain; charset=utf-8",d)}));await(0,j.once)(w.listen(t.port??le,t.host),"listening").catch(i=>{throw new l(`${f(i)}. Stop what listens there, or set another PORT or HOST.`)});let Q=["0.0.0.0","::","::1"].includes(t.host)?"localhost":t.host;let{port:Z}=w.address();console.log(`Open this address to register the App:

  http://${Q}:${Z}/?state=${s}
`);let ee=await v.promise;w.close().closeAllConnections();console.log(`Registered. Its id, key and webhook secret are in ${_}.`);console.log(`Install it at ${ee}, then run "pullwright serve" in this folder.`);return 0}catch(te){var re=te,oe=!0}finally{var y=R(b,re,oe);y&&await y}}async function pe(t){try{let e=await(0,K.open)(t,"a");return await e.chmod(384),e}catch(e){throw new l(`The App's key could not be saved here: ${f(e)}. Run this in a folder of your own.`)}}function me(t,e){let o={action:t,manifest:JSON.stringify(e)},m=(h="")=>h.replace(/[&"<>]/g,s=>`&#${s.charCodeAt(0)};`);return D.replace(/__(action|manifest)__/g,(h,s)=>m(o[s]))}export{He as registerApp};
