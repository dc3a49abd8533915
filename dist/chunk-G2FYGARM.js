const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var a={GIT_CONFIG_NOSYSTEM:"1",GIT_CONFIG_GLOBAL:"/dev/null",GIT_TERMINAL_PROMPT:"0",GIT_CONFIG_PARAMETERS:"'core.hooksPath=/dev/null' 'core.fsmonitor=false' 'gc.auto=0' 'maintenance.auto=false'"},i=({head:t,tail:n})=>(n?`${t}
[...]
${n}`:t).trim();async function u(t,{text:n,args:r=[],...o}){let e=await t.run({timeoutMs:6e5,...o,cmd:["bash","-euo","pipefail","-c",n,"pullwright",...r],env:{...a,...o.env}});return o.signal?.throwIfAborted(),e}async function c(t,n,r){let{code:o,ending:e,output:s}=await u(t,r);if(o!==0)throw new Error(`Could not ${n}: ${i(s)||e}`);return i(s)}export{i as a,u as b,c};
