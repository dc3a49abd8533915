const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a,b}from"./chunk-H6MBSVWV.js";import"./chunk-A7DH4A7N.js";import"./chunk-Z4X57OSD.js";import"./chunk-EEWX2C55.js";import"./chunk-5WOG2MZK.js";import"./chunk-VXZJL6LD.js";import"./chunk-7VARLHUY.js";export{a as MAX_SETTINGS_CHARACTERS,b as parseSettings};
