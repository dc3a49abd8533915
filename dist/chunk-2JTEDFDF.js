const require=process.getBuiltinModule('module').createRequire(import.meta.url);
function n(){let e=Promise.resolve();return t=>{let r=e.then(t);return e=r.catch(()=>{}),r}}function s(e){let t;return()=>(t??=e(),t)}export{n as a,s as b};
