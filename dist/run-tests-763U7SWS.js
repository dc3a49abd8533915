const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a,b,c}from"./chunk-IYEENU64.js";import"./chunk-4U46WEMF.js";import"./chunk-IC4G773T.js";import"./chunk-N5EMIF6D.js";import"./chunk-Y6SYNV72.js";import"./chunk-P46AEEST.js";import"./chunk-7VARLHUY.js";export{b as build,c as runCommand,a as runTests};
