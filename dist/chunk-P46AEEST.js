const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var e=class extends Error{name="SandboxRefusal";code;constructor(t,r){super(r),this.code=t}};export{e as a};
