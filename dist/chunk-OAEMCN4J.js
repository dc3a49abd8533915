const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as e}from"./chunk-5WOG2MZK.js";var t=class extends Error{name="RunAbandoned"},n=15e3;function s({model:r}){if(r.apiKey)return r.apiKey;throw new e(`There is no key for the model. ${r.keySource}`)}export{t as a,n as b,s as c};
