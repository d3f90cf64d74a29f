import { spawnSync } from "node:child_process";
import { Project } from "./project.ts";

export const CPP =
  'build = ["g++", "-std=c++20", "-O2", "-o", "main", "main.cpp"]\ncommand = ["./main"]';
export const PYTHON = 'command = ["python3", "main.py"]';
export const RUSTC =
  'build = ["rustc", "-O", "--edition", "2021", "-o", "main", "main.rs"]\ncommand = ["./main"]';
export const CARGO =
  'build = ["cargo", "build", "--release", "--offline"]\ncommand = ["target/release/ahc"]';

/** A contest in the subfolder `contest`, whose input is the seed and whose score is the answer. */
export function programContest(entry, files, problem = "") {
  const project = new Project();
  project.folder = project.path("contest");
  project.write({
    "tools/vis.sh": 'echo "Score = $(cat "$1")"',
    "seedbed.toml": `[problem]
name = "toy"
objective = "max"
time_limit = "2s"
generate = ["echo", "{seed}"]
score = ["sh", "tools/vis.sh", "{output}"]
${problem}
[solvers.main]
${entry}
`,
    ...files,
  });
  return project;
}

/** Puts a script in front of a compiler on the PATH. The function that it returns counts the programs built so far. */
export function countBuilds(project, compiler = "g++") {
  const real = spawnSync("sh", ["-c", `command -v ${compiler}`], {
    encoding: "utf8",
  }).stdout.trim();
  const log = project.path("../.builds");
  const script = `#!/bin/sh\ncase " $* " in *" -o main "*) echo x >> '${log}' ;; esac\nexec '${real}' "$@"\n`;
  project.write({ "../.builds": "", [`../bin/${compiler}`]: script });
  spawnSync("chmod", ["+x", project.path("../bin", compiler)]);
  project.env.PATH = `${project.path("../bin")}:${project.env.PATH}`;
  return () => project.read("../.builds").length / 2;
}

export const printing = (expression, top = "") =>
  `#include <cstdio>\n${top}\nint main() { int n; if (scanf("%d", &n) < 1) return 1; printf("%g\\n", double(${expression})); }\n`;

export const scoreOf = (project, ...args) => {
  const [{ score, message }] = project.cases("run", ...args, "--seeds", "1");
  return score ?? message;
};
