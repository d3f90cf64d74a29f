import { readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import type { EditedLine } from "../../model/applied.ts";
import { UsageError, withFile } from "../../model/errors.ts";
import { replaceFiles } from "./atomic.ts";

/** Files are edited as one character for each byte, so that their encoding and their line ends stay. */
export const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
export const fromBytes = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

/** Changes to the user's files, which are all written or none. */
export class Edits {
  private readonly files = new Map<string, { before: string; after: string }>();

  /** `change` gets the file with the edits so far, and as it is on the disk. It gives null if it finds no place for the value. */
  add(path: string, what: string, change: (bytes: string, saved: string) => string | null): void {
    const real = withFile("read", path, () => realpathSync(path));
    const before =
      this.files.get(real)?.before ?? withFile("read", path, () => readFileSync(real, "latin1"));
    const after = change(this.files.get(real)?.after ?? before, before);
    if (after === null)
      throw new UsageError(
        `${relative(".", path)}: no place was found for ${what}, so nothing is changed. Write it there yourself`,
      );
    this.files.set(real, { before, after });
  }

  get changeNothing(): boolean {
    return [...this.files.values()].every(({ before, after }) => before === after);
  }

  save(): EditedLine[] {
    const changed = [...this.files].filter(([, { before, after }]) => before !== after);
    replaceFiles(
      changed.map(([path]) => path),
      (temporary, at) =>
        writeFileSync(temporary, changed[at][1].after, {
          encoding: "latin1",
          mode: statSync(changed[at][0]).mode,
          flush: true,
        }),
    );
    return changed.flatMap(([path, texts]) => {
      const [before, after] = [texts.before, texts.after].map((bytes) =>
        fromBytes(bytes).split(/\r?\n/),
      );
      const added = after.length - before.length;
      const first = after.findIndex((line, at) => line !== before[at]);
      const lines = after.map((line, at) => ({
        file: relative(".", path),
        line: at + 1,
        before: added === 0 ? before[at] : null,
        after: line,
      }));
      return added === 0
        ? lines.filter((each) => each.before !== each.after)
        : lines.slice(first).filter((each) => !before.includes(each.after));
    });
  }
}
