import { causeOf, UsageError } from "../model/errors.ts";
import { FORMAT_VERSION } from "../model/run.ts";
import { readTextFile } from "../system/files/read-file.ts";

export interface StoredJson {
  format: number;
  stored: object;
}

/** Reads `run.json` or `study.json`, and refuses a format that is later than ours. */
export function readStoredJson(path: string): StoredJson {
  const text = readTextFile(path);
  let stored: { format?: unknown };
  try {
    stored = Object(JSON.parse(text));
  } catch (error) {
    throw new UsageError(`${path} is damaged: ${causeOf(error)}`);
  }
  const { format } = stored;
  if (typeof format !== "number") throw new UsageError(`${path} is damaged: it has no "format"`);
  if (format > FORMAT_VERSION) {
    throw new UsageError(`${path} has format ${format}; upgrade seedbed to open it`);
  }
  return { format, stored };
}

export function formatStoredJson(id: string, fields: object): string {
  return `${JSON.stringify({ format: FORMAT_VERSION, id, ...fields }, null, 2)}\n`;
}
