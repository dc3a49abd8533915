const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as t}from"./chunk-VNC4WV2D.js";import{c as r}from"./chunk-NU2FTYYS.js";import{b as e}from"./chunk-JPXKMQF3.js";import{a as o}from"./chunk-VZ4JGLO6.js";var i=t.extend({change:e.optional(),patch:o.string().optional(),proof:r.optional()});export{i as a};
