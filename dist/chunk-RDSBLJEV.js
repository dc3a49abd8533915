const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var o=class extends Error{name="ToolRefusal"};export{o as a};
