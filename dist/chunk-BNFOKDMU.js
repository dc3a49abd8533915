import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as l}from"./chunk-DYX2IXWI.js";import{a}from"./chunk-B6WWL6U7.js";var c=/<(?=[\s\p{Cf}]*(?:\/[\s\p{Cf}]*)?untrusted)/giu;function f(t,o){return`<untrusted source="${t.replace(/["<>\s]+/g," ").trim()}">
${o.replace(c,"&lt;")}
</untrusted>`}var T=t=>t,p=class extends Error{name="ToolRefusal"},m=["minimum","exclusiveMinimum","maximum","minLength","minItems","pattern","default"];function x({name:t,description:o,input:e}){let{$schema:n,...s}=a.toJSONSchema(e,{io:"input",override:({jsonSchema:r})=>{for(let i of m)delete r[i]}});return{name:t,description:o,parameters:s,strict:!1}}function h(t,o){let e;try{e=JSON.parse(o.trim()||"{}",(r,i)=>i??void 0)}catch(r){throw new p(`The arguments are not valid JSON (${r}). Call ${t.name} again with one JSON object.`)}let n=t.input.safeParse(e);if(n.success)return n.data;let s=n.error.issues.map(({path:r,message:i})=>`- ${r.join(".")||"arguments"}: ${i}`);throw new p(`Mend these arguments and call ${t.name} again:
${s.join(`
`)}`)}var u=8e3;async function I(t){if(Buffer.byteLength(t.join(`
`))<=u)return t;let{count:o}=await l(),e=u,n=t.findIndex(s=>(e-=o(`${s}
`),e<0));return n<0?t:t.slice(0,Math.max(n,1))}export{f as a,T as b,p as c,x as d,h as e,u as f,I as g};
