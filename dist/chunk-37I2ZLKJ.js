const require=process.getBuiltinModule('module').createRequire(import.meta.url);
async function l(e,n){let t=new AbortController,r,i=a=>{r=setTimeout(()=>t.abort(),a)},o=()=>i(3e3);e?.aborted&&i(15e3),e?.addEventListener("abort",o);try{return await n(t.signal)}finally{clearTimeout(r),e?.removeEventListener("abort",o)}}var S=(...e)=>AbortSignal.any(e.filter(n=>n!==void 0));export{l as a,S as b};
