export interface Tokenizer {
  /** Tokens in o200k_base. Special tokens count as the plain text that they are. */
  count(text: string): number;
}

/** tiktoken is quadratic on an unbroken run, so it is given this many characters at a time. */
const SLICE = 1000;

const splitsPair = (text: string, index: number) => (text.codePointAt(index - 1) ?? 0) > 0xffff;

/** No token spans the point between a word and the space after it, so a cut there leaves the count exact. */
function sliceEnd(text: string, start: number) {
  const limit = start + SLICE;
  if (limit >= text.length) return text.length;
  for (let end = limit; end > start; end--) {
    if (text[end] === ' ' && /\S/.test(text.charAt(end - 1))) return end;
  }
  return splitsPair(text, limit) ? limit - 1 : limit;
}

/** Costs half a second and tens of megabytes the first time: a token is at least a byte, so try bytes first. */
export async function loadTokenizer(): Promise<Tokenizer> {
  const { encoder } = await import('./o200k.ts');
  return {
    count(text) {
      let tokens = 0;
      for (let start = 0, end = 0; start < text.length; start = end) {
        end = sliceEnd(text, start);
        tokens += encoder.encode_ordinary(text.slice(start, end)).length;
      }
      return tokens;
    },
  };
}

/** How many characters from one end of the text fit the budget. The work depends on the budget, not on the text. */
function reach({ count }: Tokenizer, text: string, from: 'head' | 'tail', budget: number) {
  const part = (near: number, far: number) =>
    from === 'head' ? text.slice(near, far) : text.slice(text.length - far, text.length - near);
  let length = 0;
  let left = budget;
  for (let step = SLICE; step >= 1 && length < text.length; ) {
    const further = Math.min(length + step, text.length);
    const tokens = count(part(length, further));
    if (tokens > left) {
      step = Math.floor(step / 4);
    } else {
      left -= tokens;
      length = further;
    }
  }
  return splitsPair(text, from === 'head' ? length : text.length - length) ? length - 1 : length;
}

const gapMark = (characters: number) => `\n[... ${characters} characters cut ...]\n`;

/** Fits text into a budget of tokens by keeping its head and tail. A budget too small for the mark gives nothing. */
export async function capTokens(text: string, budget: number): Promise<{ text: string; cut: boolean }> {
  if (Buffer.byteLength(text) <= budget) return { text, cut: false };
  const tokenizer = await loadTokenizer();
  // `reach` may overcount by a token for each slice, so only an exact count decides a close case.
  const isClose = reach(tokenizer, text, 'head', budget * 1.5 + 8) === text.length;
  if (isClose && tokenizer.count(text) <= budget) return { text, cut: false };

  for (let room = budget - tokenizer.count(gapMark(text.length)); room >= 0; ) {
    const head = text.slice(0, reach(tokenizer, text, 'head', Math.ceil(room / 2)));
    const rest = text.slice(head.length);
    const gap = rest.length - reach(tokenizer, rest, 'tail', Math.floor(room / 2));
    const capped = head + gapMark(gap) + rest.slice(gap);
    const excess = tokenizer.count(capped) - budget;
    if (excess <= 0) return { text: capped, cut: true };
    room -= excess;
  }
  return { text: '', cut: true };
}
