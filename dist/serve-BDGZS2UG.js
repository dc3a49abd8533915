import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import"./chunk-SPLPXYLV.js";async function r(o){throw new Error("Not built yet.")}async function t(o){throw new Error("Not built yet.")}export{r as serveCommand,t as workerCommand};
