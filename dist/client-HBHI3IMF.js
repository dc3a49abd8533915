const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a}from"./chunk-NCEB5WBQ.js";import"./chunk-J2QVN2MQ.js";import"./chunk-UNKJJCF4.js";import"./chunk-37I2ZLKJ.js";import"./chunk-22FKCTB4.js";import"./chunk-5WOG2MZK.js";import"./chunk-VXZJL6LD.js";import"./chunk-7VARLHUY.js";export{a as connect};
