// Bytes as text that can stand in a <script>. Five letters hold four bytes, a sixteenth less than in Base64.

/** They lack `<`, which could end the element. */
const LETTERS = Array.from({ length: 86 }, (_, at) => String.fromCharCode(35 + at)).filter(
  (letter) => letter !== "<",
);
const BASE = LETTERS.length;

/** The first letter says how many bytes were added to fill the last four. */
export function toBase85(bytes: Uint8Array): string {
  const added = -bytes.length & 3;
  const filled = new Uint8Array(bytes.length + added);
  filled.set(bytes);
  const words = new DataView(filled.buffer);
  const digits = [added];
  for (let at = 0; at < filled.length; at += 4) {
    for (let power = 4; power >= 0; power--)
      digits.push(Math.floor(words.getUint32(at) / BASE ** power) % BASE);
  }
  return digits.map((digit) => LETTERS[digit]).join("");
}

export function fromBase85(text: string): Uint8Array<ArrayBuffer> {
  const digitOf = new Uint8Array(128);
  LETTERS.forEach((letter, digit) => (digitOf[letter.charCodeAt(0)] = digit));
  const digit = (at: number) => digitOf[text.charCodeAt(at)] ?? 0;
  const words = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
  for (let word = 0; word < words.byteLength / 4; word++) {
    let value = 0;
    for (let place = 1; place <= 5; place++) value = value * BASE + digit(5 * word + place);
    words.setUint32(4 * word, value);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - digit(0));
}
