const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as n}from"./chunk-3XJEFOY2.js";import{a as r,c as s}from"./chunk-WZIULM4A.js";var a=10;function f(t,o){let e=[...t.notices].slice(0,a).map(p=>`> **Note:** ${p.replaceAll(`
`,`
> `)}`),i=o.runUrl?` \xB7 [Details](${o.runUrl})`:"";return s(r(e.join(`
>
`)),`<sub>${n(t.usage,Date.now()-t.startedAt)}${i}</sub>`)}export{f as a};
