import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e=class extends Error{name="SandboxRefusal";code;constructor(t,r){super(r),this.code=t}};export{e as a};
