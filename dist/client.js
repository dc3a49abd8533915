const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a,b}from"./chunk-X4QQ74II.js";import"./chunk-7VARLHUY.js";export{a as ApiError,b as createClient};
