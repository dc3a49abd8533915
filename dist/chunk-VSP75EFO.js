const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var e=Object.freeze({allowFullAccess:!0,privateHosts:"any",prices:"repository"});export{e as a};
