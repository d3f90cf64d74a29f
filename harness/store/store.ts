import { randomInt } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { DEFAULT_RESULTS } from "../config/defaults.ts";
import { parseSeeds } from "../config/seeds.ts";
import { readTextFile } from "../config/text-file.ts";
import { causeOf, UsageError, withFile } from "../errors.ts";
import { writeDurably } from "./atomic.ts";
import { type CaseRecord, FORMAT_VERSION, type Run, type RunHeader, type Span } from "./format.ts";
import { DATA_FILE, Journal, readJournal } from "./journal.ts";
import { Objects } from "./objects.ts";
import { EMPTY, type Payload } from "./payload.ts";

const HEADER_FILE = "run.json";
const HEADER_KEYS = ["createdAt", "problem", "solver", "label", "params", "limits", "seeds"];
/** No vowels, so that an id is never a word; a letter first, so that it is never a number. */
const ID_LETTERS = "bcdfghjkmnpqrstvwxz";
const ID_CHARACTERS = `${ID_LETTERS}23456789`;
const ID_LENGTH = 6;

export function newId(): string {
  return Array.from({ length: ID_LENGTH }, (_, place) => {
    const characters = place === 0 ? ID_LETTERS : ID_CHARACTERS;
    return characters[randomInt(characters.length)];
  }).join("");
}

/** A results folder. */
export class Store {
  readonly folder: string;
  readonly objects: Objects;
  readonly warn: (text: string) => void;
  private readonly seedLists = new Map<string, string[]>();

  /** `warn` is told of damaged files that are passed over. */
  constructor(folder: string = DEFAULT_RESULTS, warn: (text: string) => void = () => {}) {
    this.folder = resolve(folder);
    this.objects = new Objects(join(this.folder, "objects"));
    this.warn = warn;
  }

  /** How a folder of the user's is named in a run, so that both can be moved together. */
  nameFolder(folder: string): string {
    return relative(this.folder, folder).split(sep).join("/");
  }

  findFolder(name: string): string {
    return resolve(this.folder, name);
  }

  /** Makes the results folder. A new one tells git to ignore it. */
  prepare(): void {
    withFile("create", this.folder, () => {
      const isNew = mkdirSync(this.folder, { recursive: true }) !== undefined;
      if (isNew) writeFileSync(join(this.folder, ".gitignore"), "*\n");
    });
  }

  runFolder(id: string): string {
    return join(this.folder, "runs", id);
  }

  /** Gives a new run an id and a folder that no other process can have taken. */
  create(fields: Omit<RunHeader, "format" | "id">): RunHeader {
    for (;;) {
      const header = { format: FORMAT_VERSION, id: newId(), ...fields };
      const folder = this.runFolder(header.id);
      const made = withFile("create", folder, () => mkdirSync(folder, { recursive: true }));
      if (made === undefined) continue;
      this.save(header);
      return header;
    }
  }

  save(header: RunHeader): void {
    const path = join(this.runFolder(header.id), HEADER_FILE);
    writeDurably(path, `${JSON.stringify(header, null, 2)}\n`);
  }

  /** Locks a run for writing. */
  journal(id: string): Journal {
    return new Journal(this.runFolder(id));
  }

  header(id: string): RunHeader {
    const path = join(this.runFolder(id), HEADER_FILE);
    const text = readTextFile(path);
    let header: RunHeader;
    try {
      header = { ...(JSON.parse(text) as RunHeader), id };
    } catch (error) {
      throw new UsageError(`${path} is damaged: ${causeOf(error)}`);
    }
    if (header.format > FORMAT_VERSION) {
      throw new UsageError(`${path} has format ${header.format}; upgrade seedbed to open it`);
    }
    const missing = HEADER_KEYS.find((key) => !(key in header));
    if (missing !== undefined) throw new UsageError(`${path} is damaged: it has no "${missing}"`);
    return header;
  }

  /** Every run that can be read, oldest first. */
  headers(): RunHeader[] {
    const folder = join(this.folder, "runs");
    if (!existsSync(folder)) return [];
    const headers: RunHeader[] = [];
    for (const id of withFile("read", folder, () => readdirSync(folder))) {
      if (!existsSync(join(folder, id, HEADER_FILE))) continue;
      try {
        headers.push(this.header(id));
      } catch (error) {
        this.warn(`${causeOf(error)}. That run is left out.`);
      }
    }
    const key = (header: RunHeader): string => `${header.createdAt} ${header.batch}`;
    return headers.sort((a, b) =>
      key(a) === key(b) ? a.index - b.index : key(a) < key(b) ? -1 : 1,
    );
  }

  /** The seeds that a run is meant to cover. Shared; do not write. */
  seedsOf({ seeds }: RunHeader): readonly string[] {
    const list = this.seedLists.get(seeds) ?? parseSeeds(seeds);
    this.seedLists.set(seeds, list);
    return list;
  }

  read(header: RunHeader): Run {
    const records = readJournal(this.runFolder(header.id), this.warn);
    const cases: CaseRecord[] = [];
    const pending: string[] = [];
    for (const seed of this.seedsOf(header)) {
      const record = records.get(seed);
      if (record === undefined) pending.push(seed);
      else cases.push(record);
    }
    return { header, cases, pending };
  }

  /** A case's output or log; null if its bytes are no longer there. */
  data(id: string, [offset, length]: Span): Payload | null {
    if (length === 0) return EMPTY;
    const path = join(this.runFolder(id), DATA_FILE);
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    return offset + length <= size ? { path, offset, length } : null;
  }
}
