/** Parts of a pahcer config, and a contest that is made of them. */
import { executable, SCORER } from "./contest.ts";
import { Project } from "./project.ts";

export const HEAD = `[general]
version = "0.3.1"
[problem]
problem_name = "ahc999"
objective = "Min"
score_regex = '(?m)^\\s*Score\\s*=\\s*(?P<score>\\d+)\\s*$'
[test]
start_seed = 1
end_seed = 4
threads = 0
out_dir = "./pahcer"
`;
export const SOLVE = `[[test.test_steps]]
program = "./a.out"
args = ["{SEED}", "\${HOME}"]
stdin = "./pahcer/in/{SEED04}.txt"
stdout = "./tools/out/{SEED04}.txt"
stderr = "./tools/err/{SEED04}.txt"
measure_time = true
`;
export const COMPILE = '[[test.compile_steps]]\nprogram = "cp"\nargs = ["main.sh", "a.out"]\n';
export const VIS = `[[test.test_steps]]
program = "sh"
args = ["vis.sh", "../pahcer/in/{SEED04}.txt", "./out/{SEED04}.txt"]
current_dir = "./tools"
measure_time = false
`;

/** The solver is best with X=3. */
export const tunable = (steps = SOLVE + VIS, more = "") => {
  const inputs = Array.from({ length: 12 }, (_, seed) => [
    `pahcer/in/${String(seed).padStart(4, "0")}.txt`,
    `${10 + seed}\n`,
  ]);
  const project = new Project({
    ...Object.fromEntries(inputs),
    "pahcer_config.toml": HEAD.replace("threads = 0", "threads = 3") + COMPILE + steps + more,
    "tools/vis.sh": SCORER,
  });
  executable(
    project,
    "main.sh",
    '#!/bin/sh\nread n; [ -n "$X" ] || X=9; echo $((n + (X - 3) * (X - 3)))',
  );
  return project;
};
