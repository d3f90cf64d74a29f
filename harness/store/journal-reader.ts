import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { CaseRecord } from "../model/case.ts";
import { withFile } from "../model/errors.ts";
import { EMPTY } from "../system/files/payload.ts";
import type { JournalLine } from "./journal-line.ts";
import { parseLine } from "./journal-line.ts";
import { migrateCase } from "./migration/cases.ts";

export const JOURNAL_FILE = "journal.jsonl";
export const DATA_FILE = "data.bin";
const NEWLINE = 10;

export interface JournalContents {
  lines: JournalLine[];
  damaged: { number: number; text: string }[];
  /** Whether the file ends within a line, as it may after a crash. */
  torn: boolean;
}

/** A last line that is cut off is not damage: its case had not been recorded yet. */
export function readJournal(folder: string): JournalContents {
  const path = join(folder, JOURNAL_FILE);
  const bytes = existsSync(path) ? withFile("read", path, () => readFileSync(path)) : EMPTY;
  const torn = bytes.length > 0 && bytes.at(-1) !== NEWLINE;
  const contents: JournalContents = { lines: [], damaged: [], torn };
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline < 0 ? bytes.length : newline;
    const text = bytes.toString("utf8", start, end).trim();
    const line = parseLine(text);
    if (line !== null) contents.lines.push(line);
    else if (newline >= 0 && text !== "") contents.damaged.push({ number, text });
    start = end + 1;
  }
  return contents;
}

/** The records that count, by seed. If a seed has two lines, the later one counts. */
export function currentRecords(
  lines: readonly JournalLine[],
  rescoredAt: string | undefined,
): Map<string, CaseRecord> {
  const records = new Map<string, CaseRecord>();
  for (const line of lines) {
    if (line.rescoredAt !== rescoredAt) continue;
    if (rescoredAt !== undefined) delete line.rescoredAt;
    migrateCase(line);
    records.set(line.seed, line);
  }
  return records;
}

/** One message for all the damaged lines of a run's journal. */
export function describeDamage(folder: string, { damaged }: JournalContents): string {
  const what =
    damaged.length === 1
      ? `line ${damaged[0].number} is damaged, and is left out`
      : `${damaged.length} lines are damaged, starting at line ${damaged[0].number}, and are left out`;
  return `${join(folder, JOURNAL_FILE)}: ${what}. \`seedbed resume ${basename(folder)}\` runs the lost cases again.`;
}
