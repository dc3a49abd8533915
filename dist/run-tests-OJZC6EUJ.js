import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-55TTFTGZ.js";import"./chunk-64AZX2IL.js";import"./chunk-UEV2LY6F.js";import"./chunk-DYX2IXWI.js";import"./chunk-XFNUUSWR.js";import"./chunk-SPLPXYLV.js";export{b as build,c as runCommand,a as runTests};
