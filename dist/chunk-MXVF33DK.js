const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as r}from"./chunk-VNC4WV2D.js";import{c as e}from"./chunk-NU2FTYYS.js";import{a as o}from"./chunk-VZ4JGLO6.js";var t=o.string().regex(/^[0-9a-f]{40}$/),a=o.object({base:t,tree:t,pack:o.base64()});var i=r.extend({change:a.optional(),patch:o.string().optional(),proof:e.optional()});export{i as a};
