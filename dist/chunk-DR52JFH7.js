const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{b as n}from"./chunk-O5HW6MOJ.js";import{b as e}from"./chunk-YMSG3OU5.js";import{a as o}from"./chunk-FDM4SKOT.js";var a=10;function l(t,r){let s=[...t.notices].slice(0,a).map(p=>`> **Note:** ${p.replaceAll(`
`,`
> `)}`),i=r.runUrl?` \xB7 [Details](${r.runUrl})`:"";return e(o(s.join(`
>
`)),`<sub>${n(t.usage,Date.now()-t.startedAt)}${i}</sub>`)}export{l as a};
