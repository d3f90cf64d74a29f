import { closeSync, openSync, readSync } from "node:fs";

/** A part of a file: bytes too many to hold in memory. */
export interface FilePart {
  readonly path: string;
  readonly offset: number;
  readonly length: number;
}

/** An input, an output or a log. */
export type Payload = Buffer | FilePart;

export const EMPTY: Buffer = Buffer.alloc(0);
const CHUNK_BYTES = 1 << 20;

/** The payload's bytes, a megabyte at a time. */
export function* chunksOf(payload: Payload): Generator<Buffer> {
  if (Buffer.isBuffer(payload)) {
    if (payload.length > 0) yield payload;
    return;
  }
  const file = openSync(payload.path, "r");
  try {
    for (let done = 0; done < payload.length; ) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, payload.length - done));
      const count = readSync(file, chunk, 0, chunk.length, payload.offset + done);
      if (count === 0) return;
      done += count;
      yield chunk.subarray(0, count);
    }
  } finally {
    closeSync(file);
  }
}

export function bytesOf(payload: Payload): Buffer {
  return Buffer.isBuffer(payload) ? payload : Buffer.concat([...chunksOf(payload)]);
}
