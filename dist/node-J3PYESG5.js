const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a,b,c,d,e,f,g,h,i,j,k,l}from"./chunk-WFMEMJSR.js";import"./chunk-7VARLHUY.js";var export_events=d.default;export{a as buffer,b as child_process,c as crypto,export_events as events,e as fs,f as os,g as path,h as readline,i as stream,j as util,k as worker_threads,l as zlib};
