import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import"./chunk-SPLPXYLV.js";function o(t){throw new Error("Not built yet.")}export{o as fixPull};
