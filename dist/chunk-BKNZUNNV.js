const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{b as e}from"./chunk-X5ELVOUV.js";function a({request:t},o){let s={blocks:[],attachments:t.attachments},{text:n,outputSchema:r}=t;return r?e(o,n,s,r):o([n],s)}export{a};
