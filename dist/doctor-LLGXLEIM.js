import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import"./chunk-SPLPXYLV.js";async function t(o){throw new Error("Not built yet.")}export{t as doctorCommand};
