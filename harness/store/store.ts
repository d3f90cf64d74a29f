import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import type { Objective } from "../../contracts/index.ts";
import type { CasePart, CaseRecord, Span } from "../model/case.ts";
import { DEFAULT_RESULTS } from "../model/defaults.ts";
import type { BriefHeader, RunHistory, TodaysProblem } from "../model/digest.ts";
import { briefOf } from "../model/digest.ts";
import { causeOf, withFile } from "../model/errors.ts";
import { judgeOf } from "../model/judge.ts";
import type { Run, RunFields, RunHeader } from "../model/run.ts";
import { byAge, FORMAT_VERSION } from "../model/run.ts";
import { parseSeedList } from "../model/seeds.ts";
import type { ProblemDefinition, ProblemName } from "../model/task.ts";
import { withFinalVerdicts } from "../model/tool-failure.ts";
import { check } from "../model/validate.ts";
import { replaceFiles } from "../system/files/atomic.ts";
import { pathFrom } from "../system/files/folders.ts";
import { hashOfPayload, stampOf } from "../system/files/hash.ts";
import type { Payload } from "../system/files/payload.ts";
import { EMPTY, wholeFile } from "../system/files/payload.ts";
import { newId } from "./ids.ts";
import { Journal, PART_HASH_DIGITS } from "./journal.ts";
import {
  currentRecords,
  DATA_FILE,
  describeDamage,
  JOURNAL_FILE,
  readJournal,
} from "./journal-reader.ts";
import { formatStoredJson, readStoredJson } from "./json-file.ts";
import { migrateRun } from "./migration/headers.ts";
import type { VersionOfJudge } from "./migration/judges.ts";
import { OldJudges } from "./migration/judges.ts";
import { Objects } from "./objects.ts";
import type { CheckedRun } from "./run-index.ts";
import { RunIndex } from "./run-index.ts";
import { runSchema } from "./schema.ts";

export const HEADER_FILE = "run.json";
const MAX_SEED_LISTS = 16;

const judgeKeyOf = ({ problem, judge }: Pick<BriefHeader, "problem" | "judge">): string =>
  `${problem.name} ${judge.id}`;

/** A results folder. */
export class Store {
  readonly folder: string;
  readonly tmpFolder: string;
  readonly binFolder: string;
  readonly objects: Objects;
  /** Reports a damaged file, once. */
  readonly warn: (text: string) => void;
  /** The contest as its config is now, if there is one. */
  today: TodaysProblem | undefined;
  private readonly index: RunIndex;
  private readonly oldJudges: OldJudges;
  private newestObjectives: Map<string, Objective> | null = null;
  private readonly workingJudges = new Set<string>();
  private readonly seedLists = new Map<string, string[]>();

  /** `warn` is told about damaged files. */
  constructor(
    folder: string = DEFAULT_RESULTS,
    warn: (text: string) => void = () => {},
    versionOfJudge: VersionOfJudge = () => null,
  ) {
    const warned = new Set<string>();
    this.warn = (text) => {
      if (!warned.has(text)) warn(text);
      warned.add(text);
    };
    this.folder = resolve(folder);
    this.tmpFolder = join(this.folder, "tmp");
    this.binFolder = join(this.folder, "bin");
    this.objects = new Objects(this.folder, this.warn);
    this.oldJudges = new OldJudges((name) => this.findFolder(name), versionOfJudge);
    this.index = new RunIndex(join(this.folder, "index"), this.warn);
  }

  /** How a run names one of the user's folders, so that both can be moved together. */
  nameFolder(folder: string): string {
    return pathFrom(this.folder, folder);
  }

  findFolder(name: string): string {
    return resolve(this.folder, name);
  }

  /** Creates the results folder. A new one tells git to ignore it. */
  prepare(): void {
    withFile("create", this.folder, () => {
      const isNew = mkdirSync(this.folder, { recursive: true }) !== undefined;
      if (isNew) writeFileSync(join(this.folder, ".gitignore"), "*\n");
    });
  }

  /** For a command that stays and only looks: its writes could come while the user deletes the folder. */
  stopSavingIndex(): void {
    this.index.isSaved = false;
  }

  runFolder(id: string): string {
    return join(this.folder, "runs", id);
  }

  /** The names of the folders in `runs/`. */
  runIds(): string[] {
    const folder = join(this.folder, "runs");
    if (!existsSync(folder)) return [];
    const entries = withFile("read", folder, () => readdirSync(folder, { withFileTypes: true }));
    return entries.filter((entry) => !entry.isFile()).map(({ name }) => name);
  }

  /** Gives a new run an id and a folder that no other process can have taken. */
  create(given: RunFields): RunHeader {
    const fields = check("a new run", given, runSchema);
    for (;;) {
      const header = { ...fields, format: FORMAT_VERSION, id: newId() };
      const folder = this.runFolder(header.id);
      const made = withFile("create", folder, () => mkdirSync(folder, { recursive: true }));
      if (made === undefined) continue;
      this.save(header);
      this.newestObjectives = null;
      return header;
    }
  }

  /** Writes headers in today's format. If one cannot be written, none is changed. */
  save(...headers: RunHeader[]): void {
    const texts = headers.map((header) =>
      formatStoredJson(header.id, check(`run ${header.id}`, header, runSchema)),
    );
    replaceFiles(
      headers.map(({ id }) => join(this.runFolder(id), HEADER_FILE)),
      (temporary, at) => writeFileSync(temporary, texts[at], { flush: true }),
    );
  }

  /** Locks a run for writing. */
  journal(id: string): Journal {
    return new Journal(this.runFolder(id), () => this.header(id));
  }

  header(id: string): RunHeader {
    return this.withObjective(this.storedHeader(id, true));
  }

  /** A config may have had the objective wrong at first. So today's holds for all runs of its problem, or else the newest run's. */
  withObjective<Header extends { problem: ProblemName }>(header: Header): Header {
    const { problem } = header;
    const isToday = problem.name === this.today?.name;
    if (!isToday && this.newestObjectives === null) this.storedHistory();
    const objective = isToday ? this.today?.objective : this.newestObjectives?.get(problem.name);
    if (objective === undefined || objective === problem.objective) return header;
    this.warn(
      `some runs of ${problem.name} were made with the objective "${problem.objective}". The ${isToday ? "config" : "newest run"}'s "${objective}" is used for all. \`seedbed rescore RUN\` stores that, which ends this warning.`,
    );
    return { ...header, problem: { ...problem, objective } };
  }

  /** `asNow` allows what depends on the user's files, which the index must not keep. */
  private storedHeader(id: string, asNow: boolean): RunHeader {
    const path = join(this.runFolder(id), HEADER_FILE);
    const json = readStoredJson(path);
    const fields = check(`${path} is damaged`, migrateRun(json), runSchema);
    return {
      ...(asNow ? this.oldJudges.migrate(fields, json.stored) : fields),
      format: json.format,
      id,
    };
  }

  /** The same as `header`, but one that cannot be read gives a warning and null. */
  findHeader(id: string): RunHeader | null {
    const header = this.findStoredHeader(id, true);
    return header && this.withObjective(header);
  }

  private findStoredHeader(id: string, asNow: boolean): RunHeader | null {
    const folder = this.runFolder(id);
    // A new run has its folder a moment before its header, and its journal after that.
    if (![HEADER_FILE, JOURNAL_FILE].some((name) => existsSync(join(folder, name)))) return null;
    try {
      return this.storedHeader(id, asNow);
    } catch (error) {
      this.warn(`${causeOf(error)}. That run is left out.`);
      return null;
    }
  }

  /** Every header that can be read, oldest first. On a large folder, `history` is much quicker. */
  headers(): RunHeader[] {
    return this.runIds()
      .flatMap((id) => this.findHeader(id) ?? [])
      .sort(byAge);
  }

  /** Every run's header, oldest first. It is quick and writes nothing, but may miss a later change to a header. */
  peekAtHeaders(): BriefHeader[] {
    const read = (id: string): BriefHeader | null => {
      const header = this.findStoredHeader(id, false);
      return header && briefOf(header);
    };
    return this.runIds()
      .flatMap((id) => this.index.cachedHeader(id) ?? read(id) ?? [])
      .sort(byAge);
  }

  /** A text that changes whenever the run's header or journal does. */
  stampOf(id: string): string {
    const folder = this.runFolder(id);
    return `${stampOf(folder + sep + HEADER_FILE)} ${stampOf(folder + sep + JOURNAL_FILE)}`;
  }

  /** A digest of every run that can be read, from the index. */
  history(): RunHistory {
    const history = this.storedHistory();
    const runs = history.runs.map((run) => {
      const { id, judge } = run.header;
      const header =
        judge.id === undefined ? briefOf(this.header(id)) : this.withObjective(run.header);
      // The index knows neither today's objective, nor what the run's judge did in other runs.
      const isOutdated =
        (run.awaitsProof && this.workingJudges.has(judgeKeyOf(header))) ||
        (header.problem.objective !== run.header.problem.objective &&
          run.scores.some((score) => !(score > 0)));
      if (isOutdated) return this.index.digestOf(this.readById(header.id));
      return header === run.header ? run : { ...run, header };
    });
    return { ...history, runs, today: this.today };
  }

  private storedHistory(): RunHistory {
    const stamps = new Map(this.runIds().map((id) => [id, this.stampOf(id)]));
    const history = this.index.update(stamps, (id) => {
      const header = this.findStoredHeader(id, false);
      if (header === null) return null;
      const { run, damaged } = this.readChecked(header);
      return { run: withFinalVerdicts(run, () => false), damaged };
    });
    this.newestObjectives = new Map();
    for (const { header, provesJudge } of history.runs) {
      this.newestObjectives.set(header.problem.name, header.problem.objective);
      if (provesJudge) this.workingJudges.add(judgeKeyOf(header));
    }
    return history;
  }

  /** Whether the problem's judge has judged some answer of a stored run. */
  hasJudged(problem: ProblemDefinition): boolean {
    const key = judgeKeyOf({ problem, judge: judgeOf(problem) });
    if (!this.workingJudges.has(key)) this.storedHistory();
    return this.workingJudges.has(key);
  }

  /** The seeds that a run is meant to have. The list is shared: do not change it. */
  seedsOf({ seeds }: Pick<RunHeader, "seeds">): readonly string[] {
    const list = this.seedLists.get(seeds) ?? parseSeedList(seeds);
    if (this.seedLists.size >= MAX_SEED_LISTS) this.seedLists.clear();
    this.seedLists.set(seeds, list);
    return list;
  }

  read(header: RunHeader): Run {
    return withFinalVerdicts(this.readChecked(header).run, () => this.hasJudged(header.problem));
  }

  readById(id: string): Run {
    return this.read(this.header(id));
  }

  /** Some bytes of a run's `data.bin`, not checked against their hash. Null if the file is too short. */
  data(id: string, [offset, length]: Span): Payload | null {
    if (length === 0) return EMPTY;
    const path = join(this.runFolder(id), DATA_FILE);
    return offset + length <= wholeFile(path).length ? { path, offset, length } : null;
  }

  /** A case's output or log. Null if it has none, or if the bytes are gone or damaged. */
  part(id: string, record: CaseRecord, part: CasePart): Payload | null {
    const [span, hash] = [record[part], record[`${part}Hash`]];
    const payload = span === undefined ? null : this.data(id, span);
    if (payload === null || hash === undefined) return payload;
    return hashOfPayload(payload).slice(0, PART_HASH_DIGITS) === hash ? payload : null;
  }

  private readChecked(header: RunHeader): CheckedRun {
    const folder = this.runFolder(header.id);
    let records = new Map<string, CaseRecord>();
    let damage: string | null = null;
    try {
      const contents = readJournal(folder);
      records = currentRecords(contents.lines, header.rescoredAt);
      if (contents.damaged.length > 0) damage = describeDamage(folder, contents);
    } catch (error) {
      damage = `${causeOf(error)}. The cases of that run are left out.`;
    }
    if (damage !== null) this.warn(damage);
    const run: Run = { header, cases: [], pending: [] };
    for (const seed of this.seedsOf(header)) {
      const record = records.get(seed);
      if (record === undefined) run.pending.push(seed);
      else run.cases.push(record);
    }
    return { run, damaged: damage !== null };
  }
}
