const require=process.getBuiltinModule('module').createRequire(import.meta.url);
function t(n){let o=new AbortController;for(let r of["SIGINT","SIGTERM"])process.on(r,()=>o.signal.aborted?n?.():o.abort());return o.signal}export{t as a};
