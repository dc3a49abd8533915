const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a as r}from"./chunk-5WOG2MZK.js";function i(t){if(t.https_proxy||t.HTTPS_PROXY||t.http_proxy||t.HTTP_PROXY)try{process.getBuiltinModule("node:http").setGlobalProxyFromEnv?.(t)}catch{throw new r("HTTPS_PROXY or HTTP_PROXY is not a URL. Write it as http://HOST:PORT.")}}export{i as a};
