const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import"./chunk-YSV33CYI.js";import{a,b}from"./chunk-3W5BEEME.js";import"./chunk-7VARLHUY.js";export{a as ApiError,b as createClient};
