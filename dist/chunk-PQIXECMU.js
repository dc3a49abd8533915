import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as n}from"./chunk-F7KNSJ57.js";import{f as s}from"./chunk-CNXLINOC.js";import{a as r}from"./chunk-PRZPXEC7.js";var a=10;function u(t,o){let e=[...t.notices].slice(0,a).map(p=>`- ${p}`),i=o.runUrl?` \xB7 [Details](${o.runUrl})`:"";return s(r(e.join(`
`)),`<sub>${n(t.usage,Date.now()-t.startedAt)}${i}</sub>`)}export{u as a};
