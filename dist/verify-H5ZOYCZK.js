const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import"./chunk-7VARLHUY.js";async function r(t){return t.kind==="folder"?(await import("./in-folder-ZD3ZU3B4.js")).verifyFolder(t):(await import("./on-github-3G2ESR73.js")).verifyOnGitHub(t)}export{r as verify};
