const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as d}from"./chunk-FDM4SKOT.js";import{a as T,b as k,c as _,d as A}from"./chunk-3NKYACRW.js";import{a as l,b as p,c as m}from"./chunk-7PT4AR76.js";import{b as S}from"./chunk-2J7TDX7W.js";import{d as b}from"./chunk-GJZACRGI.js";var g=12,h=10,N=4,y=120,X=4,v=2e3,w=600,W={proven:"\u2705 **Proven.**",checked:"\u2611\uFE0F **Checked.**",unproven:"\u26A0\uFE0F **Unproven.**"},E=({verdict:e,reason:t})=>`${W[e]} ${u(t)}`;function M(e,{linkTo:t}={}){let n=_(e),r=({path:o,line:s,endLine:i=s})=>{let a=f(b({path:o,line:s,endLine:i})),c=s&&i&&t?.(o,s,i);return c?`[${a}](<${c.replace(/[<>\s\\]/g,encodeURIComponent)}>)`:a};return[T(e).map(B).join(`
`),$("The guard found",e.guard,o=>`${r(o)}: ${u(o.detail)}`),$("Where to read: no test notices when these are reverted",e.hunks?.unnoticed??[],r),e.hunks&&k(e.hunks),$("Notes",e.notes,u),n.length>0&&m("Commands and output",[I(n),...U(n)].join(`

`)),`<sub>Run by Pullwright, not by a model, against ${p(e.base.slice(0,7))}.</sub>`].filter(Boolean).join(`

`)}function u(e){let t=e.replace(/\s+/g," "),n=t.length>w?`${t.slice(0,w).toWellFormed()}\u2026`:t,r=d(n);return r.includes(`
`)?p(n):r}var C=e=>e.replace(/`{9,}/g,"````\u2026"),f=(e,t)=>p(A(C(e)),t),R=e=>e.charAt(0).toUpperCase()+e.slice(1);function P(e,t){let n=o=>+(o.result==="passed"),r=new Set(e.toSorted((o,s)=>n(o)-n(s)).slice(0,t));return e.filter(o=>r.has(o))}function I(e){let t=P(e,g).map(({label:r,command:o,outcome:s})=>`| ${R(r)} | ${f(o,{table:!0})} | ${s} |`),n=e.length>g?[`| and ${e.length-g} more | | |`]:[];return["| Step | Command | Result |","|---|---|---|",...t,...n].join(`
`)}function $(e,t,n){if(t.length===0)return"";let r=t.length>h?[`and ${t.length-h} more`]:[],o=[...t.slice(0,h).map(n),...r].map(s=>`- ${s}`);return`**${e}**

${o.join(`
`)}`}function B({label:e,count:t,named:n}){let r=n.slice(0,N),o=r.map(i=>{let[a=""]=i.message?.trim().split(`
`,1)??[];return[i.label,a].filter(Boolean).map(c=>f(c.length>y?`\u2026${c.slice(-y).toWellFormed()}`:c)).join(": ")}),s=r.length>0&&t>r.length?` and ${t-r.length} more`:"";return`- **${u(R(e))}: ${t.toLocaleString("en-US")}**${o.length>0?` \u2014 ${o.join(", ")}${s}`:""}`}function U(e){let t=e.filter(({excerpt:n})=>n.trim()!=="");return P(t,X).map(({label:n,command:r,excerpt:o})=>`${R(n)}: ${f(r)}

${l(S(C(o),v),"text")}`)}var x=2e4,H=3e4,D={changed:"",answered:"",no_change_needed:"**No change is needed.**",cannot_reproduce:"**The problem could not be reproduced.** Which steps show it?",needs_information:"**More information is needed.**",blocked:"\u26D4 **Blocked.**"},O=(...e)=>e.filter(Boolean).join(`

`),j=e=>d(e.length>x?`${e.slice(0,x)}

(cut short)`:e);function F({status:e,error:t,outcome:n}){let r={failed:"\u274C **Failed.**",cancelled:"\u23F9\uFE0F **Cancelled.**",succeeded:n&&D[n]},[o="",...s]=(t??"").trim().split(`
`),i=`${r[e]??""} ${d(o)}`.trim();return O(i,s.length>0&&l(s.join(`
`).trim()))}var V=e=>e.length>0&&`**Next**

${j(e.map(t=>`- ${t}`).join(`
`))}`;function G(e,t="The change, for git apply"){return e!==void 0&&e.length<=H?m(t,l(e,"diff")):"The patch is too long to post. It is kept whole in the job's log or the run's artifacts, up to 8 MiB."}function Y(e,t){return e&&M(e,t?{linkTo:(...n)=>t.links.blob(t.commit,...n)}:{})}function q({proof:e,status:t,outcome:n}){return e?`${t!=="succeeded"||n==="blocked"?"The work so far: ":""}${E(e)}`:"\u26A0\uFE0F **Unproven.** The run ended before the proof did."}function z(e,t){let{status:n,error:r,summary:o,nextActions:s,notes:i,proof:a,patch:c}=e,L=e.outcome??(n==="succeeded"?"answered":void 0);return{status:n,outcome:L,error:r,summary:o,nextActions:s,notes:i,proof:a,patch:c,report:t}}function se(e){let t=O(F(e),e.proof&&q(e),j(e.summary),V(e.nextActions),Y(e.proof),e.patch&&e.outcome!=="changed"&&G(e.patch,"Edits left in the workspace"));return z(e,t||"The model ended its turn without a word. Ask again with more detail.")}export{E as a,O as b,j as c,F as d,V as e,G as f,Y as g,q as h,z as i,se as j};
