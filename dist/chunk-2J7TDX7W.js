const require=process.getBuiltinModule('module').createRequire(import.meta.url);
function r({head:t,tail:n,bytes:e,path:o}){return n===""?t:`${t}
[the middle of ${e} bytes is left out; see ${o}]
${n}`}function u(t,n){return t.length<=n?t:`${t.slice(0,n/2)}
[\u2026]
${t.slice(-n/2)}`.toWellFormed()}export{r as a,u as b};
