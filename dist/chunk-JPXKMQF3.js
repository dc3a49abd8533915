const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as e}from"./chunk-VZ4JGLO6.js";var o=/^[0-9a-f]{40}$/,t=e.string().regex(o),a=e.object({base:t,tree:t,pack:e.base64()});export{o as a,a as b};
