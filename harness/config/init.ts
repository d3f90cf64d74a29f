import { existsSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Objective } from "../../contracts/index.ts";
import { UsageError, withFile } from "../errors.ts";
import { BUILT_IN_PROBLEMS } from "../problems/built-in.ts";
import { formatLimit } from "../views/format.ts";
import { DEFAULT_CONFIG, PAHCER_CONFIG } from "./defaults.ts";
import { type Survey, survey } from "./survey.ts";

export interface InitOptions {
  config?: string;
  objective?: Objective;
  timeLimitMs?: number;
}

const STARTER_FILE = "solver.ts";
const STARTER = `import { defineSolver } from "seedbed/search";

export default defineSolver({
  params: {},
  solve(input, { params, deadline, random }) {
    return "";
  },
});
`;

/** A line of TOML, or none if there is no value. JSON's strings and lists are TOML's too. */
function line(
  key: string,
  value: string | number | string[] | undefined,
  comment?: string,
): string[] {
  if (value === undefined) return [];
  const text = Array.isArray(value)
    ? `[${value.map((item) => JSON.stringify(item)).join(", ")}]`
    : JSON.stringify(value);
  return [`${key} = ${text}${comment === undefined ? "" : `  # ${comment}`}`];
}

function problemLines(found: Survey, { objective, timeLimitMs }: InitOptions): string[] {
  const { inputs, generate, tester, score, topcoder } = found;
  if (existsSync("problem.ts")) return line("module", "problem.ts");
  if (!(inputs || generate || tester || score)) {
    return [
      ...line("name", BUILT_IN_PROBLEMS[0], "built in, since no inputs or tools were found here"),
      "# For your own contest, unpack its tools here and run `seedbed init` again, or give:",
      '# objective = "max"',
      '# inputs = "tools/in/{seed:04}.txt"',
      '# score = ["./vis", "{input}", "{output}"]',
    ];
  }
  return [
    ...line("name", basename(resolve("."))),
    ...line("objective", objective ?? "max", 'check this: "max" or "min"'),
    ...line(
      "time_limit",
      formatLimit(timeLimitMs ?? (topcoder ? 10_000 : 2000)),
      "check this: the contest's, for one case",
    ),
    ...line("build", found.toolsBuild, "the tools"),
    ...line("inputs", inputs),
    ...line("generate", generate, "run once for each seed"),
    ...line("tester", tester, "runs the solver, and talks to it"),
    ...line("score", score, 'prints "Score = N"'),
    ...(tester || score
      ? line("invalid_score", topcoder ? -1 : 0, "what the tools give a wrong answer")
      : ['# With no scorer, the solver prints "Score = N" on stderr.']),
    ...(topcoder
      ? ["", "[run]", 'seeds = "1-100"']
      : ['# input_metrics = ["n", "m"]  # names for the numbers on an input\'s first line']),
  ];
}

/** Writes a config for the present folder, and a solver if it has none. Returns the files. */
export function init(options: InitOptions = {}): string[] {
  const { config: path = DEFAULT_CONFIG } = options;
  if (existsSync(path)) throw new UsageError(`${path} exists already, and is left as it is`);
  if (options.config === undefined && existsSync(PAHCER_CONFIG)) {
    throw new UsageError(
      `\`seedbed run\` reads ${PAHCER_CONFIG} as it is. For a config of seedbed's own beside it: seedbed init --config ${DEFAULT_CONFIG}`,
    );
  }
  const found = survey();
  const solver = found.solver ?? { use: STARTER_FILE };
  const solverLines =
    "use" in solver
      ? line("use", solver.use)
      : [
          ...line("build", solver.build),
          ...line("command", solver.command),
          "# params = { width = 100 }  # the program reads the variable WIDTH",
        ];
  const files = new Map([
    [
      path,
      `${["[problem]", ...problemLines(found, options), "", "[solvers.main]", ...solverLines].join("\n")}\n`,
    ],
  ]);
  if (found.solver === null) files.set(STARTER_FILE, STARTER);
  for (const [name, text] of files)
    withFile("write", name, () => writeFileSync(name, text, { flag: "wx" }));
  return [...files.keys()];
}
