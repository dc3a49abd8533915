const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import"./chunk-7VARLHUY.js";async function r(t){return t.kind==="folder"?(await import("./in-folder-AQCNF5AN.js")).verifyFolder(t):(await import("./on-github-FXUFY3C6.js")).verifyOnGitHub(t)}export{r as verify};
