import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { UsageError, withFile } from "../../model/errors.ts";

const MB = 2 ** 20;
const MAX_TEXT_MB = 256;
/** A pipe or a device has no size to check first, and may never end. */
const MAX_STREAM_MB = 64;
const CHUNK_BYTES = 1 << 16;

function tooLarge(path: string, maxMb: number): UsageError {
  return new UsageError(`${path} is larger than ${maxMb} MB, the limit for such a file`);
}

function readStream(file: number, path: string, maxMb: number): Buffer {
  const chunks: Buffer[] = [];
  const buffer = Buffer.alloc(CHUNK_BYTES);
  for (let total = 0; total <= maxMb * MB; ) {
    const count = readSync(file, buffer);
    if (count === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(buffer.subarray(0, count)));
    total += count;
  }
  throw tooLarge(path, maxMb);
}

/** Reads a file, or refuses it if it is larger than `maxMb`. */
export function readBytes(path: string, maxMb: number): Buffer {
  return withFile("read", path, () => {
    const file = openSync(path, "r");
    try {
      const stats = fstatSync(file);
      if (!stats.isFile()) return readStream(file, path, Math.min(maxMb, MAX_STREAM_MB));
      if (stats.size > maxMb * MB) throw tooLarge(path, maxMb);
      return readFileSync(file);
    } finally {
      closeSync(file);
    }
  });
}

/** For a file of ours that can be made again: null if it cannot be read. */
export function readIfThere(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch {
    return null;
  }
}

/** Reads a UTF-8 file, without its byte order mark. */
export function readTextFile(path: string, maxMb = MAX_TEXT_MB): string {
  const text = new TextDecoder().decode(readBytes(path, maxMb));
  if (text.includes("\0")) throw new UsageError(`${path} is not UTF-8 text; save it as UTF-8`);
  return text;
}

export function startsWith(path: string, start: Buffer): boolean {
  const head = Buffer.alloc(start.length);
  const file = withFile("read", path, () => openSync(path, "r"));
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  return head.equals(start);
}
