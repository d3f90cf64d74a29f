/** One thing that `init` tells the user about their folder. */
export interface FolderFinding {
  /** `check` is something that was found, but that may need an edit. */
  kind: "found" | "passed over" | "missed" | "check";
  text: string;
}

/** Something that a config for a contest should have. A rule has the name of its option. */
export type Missing = "solver" | "inputs" | "objective" | "scale" | "timeLimitMs" | "memoryLimitMb";

export interface InitResult {
  /** The files that were written. The first is the config. */
  files: string[];
  /** The config's text. */
  config: string;
  /** What was found, passed over and missed. */
  findings: FolderFinding[];
  /** What `init` looked for and did not find. */
  missing: Missing[];
  /** Where the old config is now, if one was replaced. */
  backup?: string;
  /** The name of the solver, if a template was added to a config that was there. */
  added?: string;
}
