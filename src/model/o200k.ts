// Importing this module loads the tokenizer, once a process. Go through `loadTokenizer`, which does so on demand.
import { readFile } from 'node:fs/promises';
import vocabulary from 'tiktoken/encoders/o200k_base.json' with { type: 'json' };
import { init, Tiktoken } from 'tiktoken/lite/init';
import wasmPath from 'tiktoken/lite/tiktoken_bg.wasm?asset';

// Node's types leave this global to the browser's library.
declare const WebAssembly: { instantiate(bytes: Uint8Array, imports: unknown): Promise<never> };

await init(async (imports) => WebAssembly.instantiate(await readFile(wasmPath), imports));

export const encoder = new Tiktoken(vocabulary.bpe_ranks, vocabulary.special_tokens, vocabulary.pat_str);
