const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var n=/^[\w@%+:,./-]+$/,s=t=>n.test(t)?t:`'${t.replaceAll("'","'\\''")}'`,e=t=>t.map(s).join(" ");export{s as a,e as b};
