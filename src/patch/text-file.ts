const BOM = Buffer.from('\uFEFF');
const ENDINGS = /\r\n|\n|\r/g;

export interface Line {
  /** For matching. A byte that is not UTF-8 reads as U+FFFD, as it does in a command's output. */
  text: string;
  /** For writing back: one character a byte. */
  bytes: string;
  /** Empty on a last line that has none. */
  ending: string;
}

export interface TextFile {
  bom: boolean;
  /** The commonest line ending, which new lines get. */
  ending: string;
  lines: Line[];
}

export function readTextFile(content: Uint8Array): TextFile {
  const whole = Buffer.from(content);
  const bom = whole.subarray(0, BOM.length).equals(BOM);
  const body = whole.subarray(bom ? BOM.length : 0);
  const bytes = body.toString('latin1');
  const texts = body.toString('utf8').split(ENDINGS);
  const endings = bytes.match(ENDINGS) ?? [];
  const lines = bytes
    .split(ENDINGS)
    .map((line, index) => ({ text: texts[index] ?? '', bytes: line, ending: endings[index] ?? '' }))
    .filter((line) => line.bytes !== '' || line.ending !== '');
  const [commonest] = [...Map.groupBy(endings, (ending) => ending)].sort(([, a], [, b]) => b.length - a.length);
  return { bom, ending: commonest?.[0] ?? '\n', lines };
}

export function newLine(text: string, file: TextFile): Line {
  // A mark copied from the file's first line must not be written twice.
  const own = file.bom ? text.replace(/^\uFEFF/, '') : text;
  return { text: own, bytes: Buffer.from(own).toString('latin1'), ending: file.ending };
}

export function writeTextFile({ bom, ending, lines }: TextFile): Uint8Array {
  const body = lines.map((line, index) => line.bytes + (line.ending || (index < lines.length - 1 ? ending : '')));
  return Buffer.concat([bom ? BOM : Buffer.alloc(0), Buffer.from(body.join(''), 'latin1')]);
}
