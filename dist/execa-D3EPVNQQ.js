const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a,b,c,d,e,f,g,h,i,j,k}from"./chunk-MLOV7TNI.js";import"./chunk-7VARLHUY.js";export{g as $,a as ExecaError,b as ExecaSyncError,d as execa,f as execaNode,e as execaSync,k as getCancelSignal,j as getEachMessage,i as getOneMessage,c as parseCommandString,h as sendMessage};
