const require=process.getBuiltinModule('module').createRequire(import.meta.url);
