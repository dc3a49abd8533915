const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as r}from"./chunk-N5EMIF6D.js";var i=8e3;async function c(t){if(Buffer.byteLength(t.join(`
`))<=i)return t;let{count:o}=await r(),n=i,e=t.findIndex(f=>(n-=o(`${f}
`),n<0));return e<0?t:t.slice(0,Math.max(e,1))}export{i as a,c as b};
