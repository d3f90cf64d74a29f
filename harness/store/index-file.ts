/**
 * One file of the index. It holds a SHA-256 of the rest; the number of scores, and the scores, as
 * 64-bit floats; and everything else as V8 serialises it. The scores are used without being copied.
 */

import { deserialize, serialize } from "node:v8";
import type { InputTable, RunDigest } from "../model/digest.ts";
import { sha256 } from "../system/files/hash.ts";

/** A file of another version is ignored and written again. Raise it whenever `RunDigest` changes. */
const VERSION = 4;
const HASH_LENGTH = 64;
const FLOAT_BYTES = Float64Array.BYTES_PER_ELEMENT;

export interface IndexEntry {
  /** The stamps of the run's header and journal, taken before they were read. */
  stamp: string;
  digest: RunDigest;
}

interface StoredEntry extends Omit<RunDigest, "inputs" | "scores"> {
  stamp: string;
  length: number;
  /** Places in this file's own list of inputs. If they are consecutive, as usual, only the first. */
  inputs: Int32Array | number;
}

interface Contents {
  version: number;
  seeds: string[];
  hashes: (string | null)[];
  entries: StoredEntry[];
}

/** The entries, with their inputs numbered by `table`. Null if the file is damaged. */
export function decodeIndex(bytes: Buffer, table: InputTable): IndexEntry[] | null {
  if (sha256(bytes.subarray(HASH_LENGTH)) !== bytes.toString("latin1", 0, HASH_LENGTH)) return null;
  let floats: Float64Array;
  let contents: Contents;
  try {
    const start = bytes.byteOffset + HASH_LENGTH;
    const [count] = new Float64Array(bytes.buffer, start, 1);
    floats = new Float64Array(bytes.buffer, start + FLOAT_BYTES, count);
    contents = deserialize(bytes.subarray(HASH_LENGTH + FLOAT_BYTES + floats.byteLength));
  } catch {
    // The file is whole, so another version of Node or of seedbed wrote it.
    return [];
  }
  const { version, seeds, hashes, entries } = contents;
  if (version !== VERSION) return [];
  const numbers = new Int32Array(seeds.map((seed, at) => table.numberOf(seed, hashes[at])));
  let used = 0;
  return entries.map(({ stamp, length, inputs: own, ...rest }) => {
    const inputs =
      typeof own === "number"
        ? numbers.subarray(own, own + length)
        : own.map((place) => numbers[place]);
    used += length;
    const unjudged = rest.unjudged.map((place) => numbers[place]);
    const scores = floats.subarray(used - length, used);
    return { stamp, digest: { ...rest, inputs, scores, unjudged } };
  });
}

export function encodeIndex(entries: readonly IndexEntry[], table: InputTable): Buffer {
  const contents: Contents = { version: VERSION, seeds: [], hashes: [], entries: [] };
  const places = new Int32Array(table.seeds.length).fill(-1);
  const placeOf = (input: number): number => {
    if (places[input] < 0) {
      places[input] = contents.seeds.push(table.seeds[input]) - 1;
      contents.hashes.push(table.hashes[input]);
    }
    return places[input];
  };
  const count = entries.reduce((total, { digest }) => total + digest.scores.length, 0);
  const floats = new Float64Array(1 + count).fill(count, 0, 1);
  let used = 1;
  // The largest run numbers its inputs first, so that those of most other runs are consecutive.
  for (const { stamp, digest } of entries.toSorted(
    (a, b) => b.digest.scores.length - a.digest.scores.length,
  )) {
    const { scores, ...rest } = digest;
    const own = digest.inputs.map(placeOf);
    const inputs = own.every((place, at) => place === own[0] + at) ? (own[0] ?? 0) : own;
    const unjudged = digest.unjudged.map(placeOf);
    contents.entries.push({ ...rest, stamp, length: scores.length, inputs, unjudged });
    floats.set(scores, used);
    used += scores.length;
  }
  const body = Buffer.concat([Buffer.from(floats.buffer), serialize(contents)]);
  return Buffer.concat([Buffer.from(sha256(body)), body]);
}
