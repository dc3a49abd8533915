const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var e=["passed","failed","skipped","unloaded","unfinished"];var t="PULLWRIGHT_FEW_FILES",s="PULLWRIGHT_NO_HOSTS";export{e as a,t as b,s as c};
