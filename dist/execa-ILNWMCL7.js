import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e,f,g,h,i,j,k}from"./chunk-JTWRP4XC.js";import"./chunk-SPLPXYLV.js";export{g as $,a as ExecaError,b as ExecaSyncError,d as execa,f as execaNode,e as execaSync,k as getCancelSignal,j as getEachMessage,i as getOneMessage,c as parseCommandString,h as sendMessage};
