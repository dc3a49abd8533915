import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{existsSync as e}from"node:fs";import{dirname as n,join as i,resolve as t}from"node:path";function f(o){let r=t(o);return e(i(r,".git"))?r:n(r)===r?void 0:f(n(r))}export{f as a};
