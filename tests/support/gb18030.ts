/** Node has no encoder for it, so this inverts the decoder. */
const CODES = new Map<string, number[]>();
const decoder = new TextDecoder('gb18030');
for (let first = 0x81; first <= 0xfe; first++)
  for (let second = 0x40; second <= 0xfe; second++)
    CODES.set(decoder.decode(Uint8Array.of(first, second)), [first, second]);

export const gb18030 = (text: string) =>
  Buffer.from(Array.from(text).flatMap((one) => (one < '\u0080' ? [one.charCodeAt(0)] : CODES.get(one)!)));
