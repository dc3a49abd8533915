const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{b as t}from"./chunk-TDWXEOJA.js";import{a as e}from"./chunk-5WOG2MZK.js";var o=class extends Error{name="RunAbandoned"},i=15e3;function c({model:r}){if(!t(r))throw new e(`There is no key for the model. ${r.keySource}`)}export{o as a,i as b,c};
