/** Finds programs that take the time from somewhere that `clock.c` cannot reach. */

import type { PlainClockCause } from "../../model/case.ts";

/** `rdtsc` or `rdtscp`, and soon the shift that joins its two halves; and ARM's `mrs cntvct_el0`. */
const COUNTER: Partial<Record<string, RegExp>> = {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it is machine code
  x64: /\x0f(\x31|\x01\xf9)[\s\S]{0,32}?[\x48\x49]\xc1[\xe0-\xe7]\x20/,
  arm64: /[\x40-\x5f]\xe0\x3b\xd5/,
};
const [INTERPRETER, LOAD, EXECUTABLE] = [3, 1, 1];

/** `bytes` are any file's. Only a 64-bit ELF program has an answer. */
export function whyOwnClock(bytes: Buffer): PlainClockCause | null {
  if (bytes.length < 64 || bytes.toString("latin1", 0, 5) !== "\x7fELF\x02") return null;
  const numberAt = (offset: number): number => Number(bytes.readBigUInt64LE(offset));
  const [entry, table, size, count] = [
    numberAt(24),
    numberAt(32),
    bytes.readUInt16LE(54),
    bytes.readUInt16LE(56),
  ];
  if (size < 56 || table + size * count > bytes.length) return null;
  const segments = Array.from({ length: count }, (_, at) => table + size * at);
  const typeOf = (segment: number): number => bytes.readUInt32LE(segment);
  const isStatic = entry !== 0 && !segments.some((segment) => typeOf(segment) === INTERPRETER);
  // Go calls the kernel itself.
  if (isStatic || bytes.includes("\xff Go buildinf:", 0, "latin1")) return "static";
  const code = segments
    .filter((segment) => typeOf(segment) === LOAD && bytes[segment + 4] & EXECUTABLE)
    .map((segment) =>
      bytes.toString(
        "latin1",
        numberAt(segment + 8),
        numberAt(segment + 8) + numberAt(segment + 32),
      ),
    );
  return code.some((text) => COUNTER[process.arch]?.test(text)) ? "counter" : null;
}
