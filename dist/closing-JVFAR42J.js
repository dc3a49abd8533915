import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-PQIXECMU.js";import"./chunk-F7KNSJ57.js";import"./chunk-CNXLINOC.js";import"./chunk-PRZPXEC7.js";import"./chunk-3HYP75KP.js";import"./chunk-JJLO2S2F.js";import"./chunk-MZL25DVL.js";import"./chunk-SPLPXYLV.js";export{a as closingOf};
