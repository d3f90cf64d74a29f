/** The stored forms of a case's recording, of its traces and of its solver's files. */

import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Trace, Traces } from "../../contracts/index.ts";
import type { Recording } from "../model/case.ts";
import type { SolverFiles } from "../model/solver-files.ts";

/** Each curve is its name, the steps of its time in tenths of a millisecond, and its values. */
type Columns = [name: string, steps: number[], values: number[]][];

export function unpackRecording({ readings, received }: Recording = {}): Recording {
  return {
    readings: readings && inflateRawSync(readings),
    received: received && inflateRawSync(received),
  };
}

export function packTraces(traces: Traces): Buffer {
  const tenths = (point: Trace[number] | undefined): number => Math.round((point?.[0] ?? 0) * 10);
  const columns: Columns = Object.entries(traces).map(([name, points]) => [
    name,
    points.map((point, at) => tenths(point) - tenths(points[at - 1])),
    points.map(([, value]) => value),
  ]);
  return deflateRawSync(JSON.stringify(columns));
}

export function unpackTraces(bytes: Buffer): Traces {
  const columns: Columns = JSON.parse(String(inflateRawSync(bytes)));
  const pointsOf = (steps: number[], values: number[]): Trace => {
    let tenths = 0;
    return values.map((value, at) => {
      tenths += steps[at];
      return [tenths / 10, value];
    });
  };
  return Object.fromEntries(columns.map(([name, ...rest]) => [name, pointsOf(...rest)]));
}

/** One line of JSON, which the files' bytes follow. */
interface FileList {
  sizes: [name: string, bytes: number][];
  leftOut: number;
}

export function packFiles({ kept, leftOut }: SolverFiles): Buffer {
  const list: FileList = { sizes: [...kept].map(([name, { length }]) => [name, length]), leftOut };
  const whole = Buffer.concat([Buffer.from(`${JSON.stringify(list)}\n`), ...kept.values()]);
  return deflateRawSync(whole, { level: 1 });
}

export function unpackFiles(bytes: Buffer): SolverFiles {
  const whole = inflateRawSync(bytes);
  let end = whole.indexOf("\n") + 1;
  const { sizes, leftOut }: FileList = JSON.parse(whole.toString("utf8", 0, end));
  const kept = new Map<string, Buffer>();
  for (const [name, length] of sizes) {
    kept.set(name, whole.subarray(end, end + length));
    end += length;
  }
  return { kept, leftOut };
}
