// How full the context window is.
import type { ModelSession } from '../model/client.ts';
import { tokensIn } from '../model/items.ts';
import { loadTokenizer } from '../model/tokens.ts';
import type { Transcript } from './transcript.ts';

const ASSUMED_WINDOW = 128_000;
/** Listed windows include the output, and beyond this size OpenAI doubles its prices. */
const LARGEST_WINDOW = 272_000;
const MOST_OUTPUT_ROOM = 32_000;

export interface Window {
  /** The tokens that a request may have, which leaves room for output. */
  room(): Promise<number>;
  isFull(transcript: Transcript): Promise<boolean>;
  /** The size of a request for the whole transcript. */
  size(transcript: Transcript): Promise<number>;
  /** Learns from a request that the server found too large. */
  shrinkBelow(refused: Transcript, statedWindow: number | undefined): Promise<void>;
}

/** `preamble` is the text of the system message and the tools. */
export function createWindow(session: ModelSession, preamble: string): Window {
  let learned = LARGEST_WINDOW;

  const sizeBy = ({ items, measured }: Transcript, count: (text: string) => number) =>
    (measured?.tokens ?? count(preamble)) + tokensIn(items.slice(measured?.items), count);

  async function room() {
    const window = Math.min(learned, (await session.facts()).contextWindow ?? ASSUMED_WINDOW);
    return window - Math.min(MOST_OUTPUT_ROOM, Math.ceil(window / 5));
  }

  const size = async (transcript: Transcript) => sizeBy(transcript, (await loadTokenizer()).count);

  return {
    room,
    size,
    async isFull(transcript) {
      const tokens = await room();
      // A token is at least a byte, so most runs never load the tokenizer.
      return sizeBy(transcript, Buffer.byteLength) > tokens && (await size(transcript)) > tokens;
    },
    async shrinkBelow(refused, statedWindow) {
      // Our own count bounds it even when the server names a size, since its tokenizer may be less thrifty.
      learned = Math.min(learned, statedWindow ?? learned, Math.floor((await size(refused)) * 0.9));
    },
  };
}
