const require=process.getBuiltinModule('module').createRequire(import.meta.url);
var r=/<(?=[\s\p{Cf}]*(?:\/[\s\p{Cf}]*)?untrusted)/giu;function e(t,n){return`<untrusted source="${t.replace(/["<>\s]+/g," ").trim()}">
${n.replace(r,"&lt;")}
</untrusted>`}export{e as a};
