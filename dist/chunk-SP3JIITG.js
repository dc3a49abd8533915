const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{b as e}from"./chunk-AVYYGBUH.js";import{a as t}from"./chunk-QNTW2AGN.js";import{d as r}from"./chunk-WCCOYCP5.js";import{z as o}from"./chunk-VXZJL6LD.js";var i=t.extend({change:e.optional(),patch:o.string().optional(),proof:r.optional()});export{i as a};
