const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import"./chunk-7VARLHUY.js";async function r(t){return t.kind==="folder"?(await import("./in-folder-YMSFWSNY.js")).verifyFolder(t):(await import("./on-github-RS4OS7VV.js")).verifyOnGitHub(t)}export{r as verify};
