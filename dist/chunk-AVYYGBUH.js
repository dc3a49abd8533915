const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{z as e}from"./chunk-VXZJL6LD.js";var o=/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/,t=e.string().regex(o),a=e.object({base:t,tree:t,pack:e.base64()});export{o as a,a as b};
