const require=process.getBuiltinModule('module').createRequire(import.meta.url);
import{a}from"./chunk-MUWQGBFK.js";import"./chunk-3XJEFOY2.js";import"./chunk-WZIULM4A.js";import"./chunk-OXI2ZHAX.js";import"./chunk-54UKH5TN.js";import"./chunk-LDT2Q4BE.js";import"./chunk-CXML6R3J.js";import"./chunk-2J7TDX7W.js";import"./chunk-7VARLHUY.js";export{a as closingOf};
