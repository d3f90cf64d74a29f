import type { CommandName, Typed } from "../options/commands.ts";
import type { Printing } from "../options/shared.ts";

type Actions = {
  [Name in CommandName]: () => Promise<{
    default(options: Typed<Name>, printing: Printing): Promise<void>;
  }>;
};

/** Each calls an operation and prints its result. It is loaded only when it runs, so that start-up stays short. */
export const ACTIONS: Actions = {
  run: () => import("./commands/run.ts"),
  watch: () => import("./commands/watch.ts"),
  resume: () => import("./commands/resume.ts"),
  list: () => import("./commands/list.ts"),
  show: () => import("./commands/show.ts"),
  compare: () => import("./commands/compare.ts"),
  diff: () => import("./commands/diff.ts"),
  debug: () => import("./commands/debug.ts"),
  sweep: () => import("./commands/sweep.ts"),
  tune: () => import("./commands/tune.ts"),
  output: () => import("./commands/output.ts"),
  source: () => import("./commands/source.ts"),
  gen: () => import("./commands/gen.ts"),
  score: () => import("./commands/score.ts"),
  solvers: () => import("./commands/solvers.ts"),
  bundle: () => import("./commands/bundle.ts"),
  init: () => import("./commands/init.ts"),
  "include-path": () => import("./commands/include-path.ts"),
  import: () => import("./commands/import.ts"),
  rescore: () => import("./commands/rescore.ts"),
  prune: () => import("./commands/prune.ts"),
  exclude: () => import("./commands/exclude.ts"),
  report: () => import("./commands/report.ts"),
  view: () => import("./commands/view.ts"),
  worker: () => import("./commands/worker.ts"),
  completion: () => import("./commands/completion.ts"),
};
