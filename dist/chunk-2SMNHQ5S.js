const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var p=e=>e.replace(/^\uFEFF/,"").replaceAll(`\r
`,`
`);function a(e){let n=new Set(e.paths);return{paths:e.paths,read:async t=>n.has(t)?p(await e.read(t)??""):void 0}}export{p as a,a as b};
