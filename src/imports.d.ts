// Imports that script/import-kinds.ts teaches to esbuild and Vitest.

/** The file's text. */
declare module '*.md' {
  const text: string;
  export default text;
}

/** The file's text. */
declare module '*?raw' {
  const text: string;
  export default text;
}

/** The source of a self-contained ES module, for code that runs in a browser. */
declare module '*?bundle' {
  const source: string;
  export default source;
}

/** The same as CommonJS, for code that runs in the sandbox. */
declare module '*?script' {
  const source: string;
  export default source;
}

/** The absolute path of a file that ships beside the bundle. */
declare module '*?asset' {
  const path: string;
  export default path;
}
