const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var n=class extends Error{name="UserError"},s=e=>e instanceof Error?e.message:String(e);export{n as a,s as b};
