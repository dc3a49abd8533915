const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as l}from"./chunk-N5EMIF6D.js";import{a}from"./chunk-VZ4JGLO6.js";var f=e=>e,p=class extends Error{name="ToolRefusal"},m=["minimum","exclusiveMinimum","maximum","minLength","minItems","pattern","default"];function d({name:e,description:r,input:t}){let{$schema:o,...s}=a.toJSONSchema(t,{io:"input",override:({jsonSchema:n})=>{for(let i of m)delete n[i]}});return{name:e,description:r,parameters:s,strict:!1}}function g(e,r){let t;try{t=JSON.parse(r.trim()||"{}",(n,i)=>i??void 0)}catch(n){throw new p(`The arguments are not valid JSON (${n}). Call ${e.name} again with one JSON object.`)}let o=e.input.safeParse(t);if(o.success)return o.data;let s=o.error.issues.map(({path:n,message:i})=>`- ${n.join(".")||"arguments"}: ${i}`);throw new p(`Mend these arguments and call ${e.name} again:
${s.join(`
`)}`)}var u=8e3;async function x(e){if(Buffer.byteLength(e.join(`
`))<=u)return e;let{count:r}=await l(),t=u,o=e.findIndex(s=>(t-=r(`${s}
`),t<0));return o<0?e:e.slice(0,Math.max(o,1))}export{f as a,p as b,d as c,g as d,u as e,x as f};
