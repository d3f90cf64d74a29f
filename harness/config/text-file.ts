import { readFileSync, statSync } from "node:fs";
import { UsageError, withFile } from "../errors.ts";

const MAX_MB = 256;

/** Reads a user's UTF-8 file, without its byte order mark. */
export function readTextFile(path: string): string {
  return withFile("read", path, () => {
    if (statSync(path).size > MAX_MB * 2 ** 20) {
      throw new UsageError(`${path} is larger than ${MAX_MB} MB, the most that is read as text`);
    }
    const text = new TextDecoder().decode(readFileSync(path));
    if (text.includes("\0")) throw new UsageError(`${path} is not UTF-8 text; save it as UTF-8`);
    return text;
  });
}
