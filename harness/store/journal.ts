import {
  appendFileSync,
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  openSync,
  readFileSync,
  rmSync,
  truncateSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { withFile } from "../errors.ts";
import { writeDurably } from "./atomic.ts";
import { type CaseRecord, type CaseResult, type Span, VERDICTS } from "./format.ts";
import { lock } from "./lock.ts";
import { chunksOf, EMPTY, type Payload } from "./payload.ts";

export const JOURNAL_FILE = "journal.jsonl";
export const DATA_FILE = "data.bin";
const NEWLINE = 10;
const SYNC_EVERY_MS = 1000;

function parseRecord(line: string): CaseRecord | null {
  try {
    const record = JSON.parse(line) as CaseRecord;
    const whole =
      typeof record.seed === "string" &&
      VERDICTS.includes(record.verdict) &&
      (record.verdict === "OK" ? typeof record.score === "number" : record.score === null) &&
      Object(record.metrics) === record.metrics;
    return whole ? record : null;
  } catch {
    return null;
  }
}

function readBytes(path: string): Buffer {
  return existsSync(path) ? withFile("read", path, () => readFileSync(path)) : EMPTY;
}

/**
 * A run's records by seed; of two lines for one seed, the later counts. A torn last line is a case
 * that had not ended, and is passed over in silence; any other damaged line is reported.
 */
export function readJournal(folder: string, warn: (text: string) => void): Map<string, CaseRecord> {
  const path = join(folder, JOURNAL_FILE);
  const bytes = readBytes(path);
  const records = new Map<string, CaseRecord>();
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline < 0 ? bytes.length : newline;
    const line = bytes.toString("utf8", start, end).trim();
    const record = parseRecord(line);
    if (record !== null) {
      records.set(record.seed, record);
    } else if (newline >= 0 && line !== "") {
      warn(`${path}: line ${number} is damaged, and is left out. \`resume\` runs its case again.`);
    }
    start = end + 1;
  }
  return records;
}

/**
 * The one writer of a run. A case is in the operating system's hands when `append` returns, which
 * survives any death of this process; it reaches the disk within about a second.
 */
export class Journal {
  private readonly release: () => void;
  private readonly paths: { journal: string; data: string };
  private files: { journal: number; data: number } | null = null;
  private dataLength = 0;
  private syncTimer: NodeJS.Timeout | null = null;

  constructor(folder: string) {
    this.release = lock(folder);
    this.paths = { journal: join(folder, JOURNAL_FILE), data: join(folder, DATA_FILE) };
  }

  /** The bytes go first, so that no line ever points at bytes that are not there. */
  append(result: CaseResult, output: Payload | null, log: Payload): CaseRecord {
    const record: CaseRecord = { ...result };
    withFile("write", this.paths.data, () => {
      if (output !== null) record.output = this.appendData(output);
      if (log.length > 0) record.log = this.appendData(log);
    });
    this.appendRecord(record);
    return record;
  }

  /** Adds a line that may point at bytes which are stored already. */
  appendRecord(record: CaseRecord): void {
    withFile("write", this.paths.journal, () =>
      appendFileSync(this.open().journal, `${JSON.stringify(record)}\n`),
    );
    this.syncTimer ??= setTimeout(() => this.syncInBackground(), SYNC_EVERY_MS).unref();
  }

  /** Deletes the outputs and logs, once no line points at them. */
  dropData(): void {
    const { journal, data } = this.paths;
    const lines = readBytes(journal).toString().split("\n");
    const bare = lines.map((line) => {
      const record = parseRecord(line.trim());
      return record === null
        ? line
        : JSON.stringify({ ...record, output: undefined, log: undefined });
    });
    writeDurably(journal, bare.join("\n"));
    withFile("delete", data, () => rmSync(data, { force: true }));
  }

  close(): void {
    const { files } = this;
    this.files = null;
    if (this.syncTimer !== null) clearTimeout(this.syncTimer);
    try {
      for (const file of files === null ? [] : [files.data, files.journal]) {
        withFile("write", this.paths.journal, () => fdatasyncSync(file));
        closeSync(file);
      }
    } finally {
      this.release();
    }
  }

  private open(): { journal: number; data: number } {
    if (this.files === null) {
      const bytes = readBytes(this.paths.journal);
      const journal = openSync(this.paths.journal, "a");
      const whole = bytes.lastIndexOf(NEWLINE) + 1;
      if (parseRecord(bytes.toString("utf8", whole).trim()) !== null) appendFileSync(journal, "\n");
      else if (whole < bytes.length) truncateSync(this.paths.journal, whole);
      this.files = { journal, data: openSync(this.paths.data, "a") };
      this.dataLength = fstatSync(this.files.data).size;
    }
    return this.files;
  }

  private appendData(payload: Payload): Span {
    const { data } = this.open();
    const offset = this.dataLength;
    for (const chunk of chunksOf(payload)) {
      appendFileSync(data, chunk);
      this.dataLength += chunk.length;
    }
    return [offset, this.dataLength - offset];
  }

  private async syncInBackground(): Promise<void> {
    this.syncTimer = null;
    try {
      for (const path of [this.paths.data, this.paths.journal]) {
        const file = await open(path, "r+");
        await file.datasync().finally(() => file.close());
      }
    } catch {
      // `close` syncs again, and reports a fault that lasts.
    }
  }
}
