import { availableParallelism } from "node:os";
import { DEFAULT_SEEDS, MAX_JOBS, PLENTY_OF_SEEDS } from "../config/defaults.ts";
import { type Config, loadConfig } from "../config/load.ts";
import { parseSeeds } from "../config/seeds.ts";
import { parseCount } from "../config/units.ts";
import { at } from "../errors.ts";
import type { Executor } from "../execution/executor.ts";
import { LocalExecutor } from "../execution/local.ts";
import type { Server } from "../execution/queue/connection.ts";
import { type SelectedProblem, selectProblem } from "../problems/select.ts";
import type { Catalogue } from "../solvers/prepare.ts";
import { failedSeeds } from "../store/references.ts";
import { Store } from "../store/store.ts";

/** Taken out of the environment, which solvers inherit and might log. */
const QUEUE_PASSWORD = process.env.SEEDBED_QUEUE_PASSWORD;
delete process.env.SEEDBED_QUEUE_PASSWORD;

/** Where a command looks. Each field is the flag of that name. */
export interface PlaceOptions {
  config?: string;
  problem?: string;
  results?: string;
  jobs?: number;
  /** The URL of a Redis server whose workers run the cases. */
  queue?: string;
  /** Is told of anything doubtful that does not stop the work. */
  onWarning?(text: string): void;
}

/** A config, a problem, a results folder and this machine's job slots. */
export class Workspace {
  readonly config: Config;
  readonly store: Store;
  readonly jobs: number;
  readonly local: LocalExecutor;
  readonly options: PlaceOptions;
  private selected: Promise<SelectedProblem> | null = null;
  private remote: Executor | null = null;
  private building: Promise<void> | null = null;

  constructor(config: Config, options: PlaceOptions) {
    this.config = config;
    this.options = options;
    this.store = new Store(options.results, options.onWarning);
    const jobs = options.jobs ?? config.run?.jobs ?? Math.min(availableParallelism(), MAX_JOBS);
    this.jobs = at("jobs", () => parseCount(jobs, MAX_JOBS));
    this.local = new LocalExecutor(this.store, this.jobs);
  }

  warn(text: string): void {
    this.options.onWarning?.(text);
  }

  problem(): Promise<SelectedProblem> {
    this.selected ??= selectProblem(
      this.config,
      this.store,
      this.local.lanes[0],
      this.options.problem,
    );
    return this.selected;
  }

  async catalogue(): Promise<Catalogue> {
    const [{ Catalogue }, { definition }] = await Promise.all([
      import("../solvers/prepare.ts"),
      this.problem(),
    ]);
    return new Catalogue(this.config, definition, this.store, this.local.lanes[0]);
  }

  /** The problem, once its tools are built. */
  async builtProblem(): Promise<SelectedProblem> {
    const problem = await this.problem();
    this.building ??= problem.build?.() ?? null;
    await this.building;
    return problem;
  }

  /** Where cases run. */
  async executor(): Promise<Executor> {
    const { queue } = this.options;
    if (queue === undefined) return this.local;
    const { QueueExecutor } = await import("../execution/queue/executor.ts");
    this.remote ??= await QueueExecutor.open(
      await this.server(queue),
      this.store,
      this.local,
      (text) => this.warn(text),
    );
    return this.remote;
  }

  async server(url: string): Promise<Server> {
    return new (await import("../execution/queue/connection.ts")).Server(url, QUEUE_PASSWORD);
  }

  /** Ends every process and connection. */
  async close(): Promise<void> {
    await Promise.all([this.local.close(), this.remote?.close()]);
  }

  /** The seeds for new runs: each has an input, which meets `where`. */
  async usableSeeds(
    options: { seeds?: string; where?: string },
    plenty = false,
  ): Promise<string[]> {
    const seeds = await this.seeds(options.seeds, plenty ? PLENTY_OF_SEEDS : DEFAULT_SEEDS);
    (await this.builtProblem()).checkSeeds?.(seeds);
    const where = options.where ?? this.config.run?.where;
    return where === undefined
      ? seeds
      : (await import("./single.ts")).seedsWhere(this, seeds, where);
  }

  /** The given seeds, or else the config's, or else the problem's. */
  async seeds(given: string | undefined, usual = DEFAULT_SEEDS): Promise<string[]> {
    const { config, store, options } = this;
    const failed = (run: string): string[] => failedSeeds(store, run, options.problem);
    if (given !== undefined) return at("--seeds", () => parseSeeds(given, { failed }));
    const spec = config.run?.seeds;
    if (spec === undefined) return (await this.builtProblem()).readySeeds?.() ?? parseSeeds(usual);
    return at(`${config.path}: run.seeds`, () =>
      parseSeeds(spec, { failed, folder: config.folder }),
    );
  }
}

/** Opens a workspace for one piece of work, and ends all its processes afterwards. */
export async function inWorkspace<Result>(
  options: PlaceOptions,
  work: (workspace: Workspace) => Promise<Result>,
  config?: Config,
): Promise<Result> {
  const workspace = new Workspace(config ?? (await loadConfig(options.config)), options);
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
  }
}
