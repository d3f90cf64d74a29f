import { existsSync, readdirSync, statSync } from "node:fs";
import type { Command } from "../store/format.ts";
import { readTextFile } from "./text-file.ts";
import { readToml } from "./toml.ts";

/** What a contest's folder seems to hold. */
export interface Survey {
  solver: { use: string } | { build?: Command; command: Command } | null;
  toolsBuild?: Command;
  inputs?: string;
  generate?: Command;
  tester?: Command;
  score?: Command;
  topcoder: boolean;
}

const PYTHON = process.platform === "win32" ? "python" : "python3";
const TOOL_NAMES = [
  "gen",
  "generate",
  "generator",
  "vis",
  "score",
  "scorer",
  "judge",
  "tester",
  "problem",
];

const stem = (file: string): string => file.replace(/\.[^.]*$/, "");
const isFile = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** By file ending, in order of preference. */
const LANGUAGES: [RegExp, (file: string) => Survey["solver"]][] = [
  [
    /\.(cpp|cc|cxx)$/,
    (file) => ({ build: ["g++", "-std=c++20", "-O2", "-o", "main", file], command: ["./main"] }),
  ],
  [
    /\.rs$/,
    (file) => ({
      build: ["rustc", "-O", "--edition", "2021", "-o", "main", file],
      command: ["./main"],
    }),
  ],
  [/\.c$/, (file) => ({ build: ["gcc", "-O2", "-o", "main", file, "-lm"], command: ["./main"] })],
  [/\.go$/, (file) => ({ build: ["go", "build", "-o", "main", file], command: ["./main"] })],
  [/\.java$/, (file) => ({ build: ["javac", file], command: ["java", stem(file)] })],
  [/\.py$/, (file) => ({ command: [PYTHON, file] })],
  [
    /(?<!\.d|\.config)\.[mc]?[jt]s$/,
    (file) =>
      /\bsolve\b/.test(readTextFile(file)) && /\bexports?\b/.test(readTextFile(file))
        ? { use: file }
        : { command: ["node", file] },
  ],
];

function findCargoSolver(): Survey["solver"] {
  if (!isFile("Cargo.toml")) return null;
  const manifest = readToml("Cargo.toml") as {
    package?: { name?: string };
    bin?: { name?: string }[];
  };
  const extra = existsSync("src/bin")
    ? readdirSync("src/bin")
        .map(stem)
        .find((name) => !TOOL_NAMES.includes(name))
    : undefined;
  const name = manifest.bin?.[0]?.name ?? (isFile("src/main.rs") ? manifest.package?.name : extra);
  if (name === undefined) return null;
  return {
    build: ["cargo", "build", "--release", "--target-dir", "target", "--bin", name],
    command: [`target/release/${name}`],
  };
}

function findSolver(): Survey["solver"] {
  const files = readdirSync(".").filter(
    (file) => isFile(file) && !TOOL_NAMES.includes(stem(file).toLowerCase()),
  );
  const usual = files.filter((file) => /^(main|solver?|solution|a)$/i.test(stem(file)));
  for (const candidates of [usual, files]) {
    for (const [ending, describe] of LANGUAGES) {
      const file = candidates.find((name) => ending.test(name));
      if (file !== undefined) return describe(file);
    }
  }
  return null;
}

/** An official tool of one of these names: as Rust source, as a program, or as a Python script. */
function findTool(...names: string[]): Command | undefined {
  for (const name of names) {
    const built = `tools/target/release/${name}`;
    if (isFile("tools/Cargo.toml") && isFile(`tools/src/bin/${name}.rs`)) return [built];
    for (const path of [`./${name}`, `tools/${name}`, built]) {
      if (isFile(path) || isFile(`${path}.exe`)) return [path];
      if (isFile(`${path}.py`)) return [PYTHON, `${path}.py`];
    }
  }
  return undefined;
}

/** Looks at the present folder. */
export function survey(): Survey {
  const solver = findCargoSolver() ?? findSolver();
  const jar = ["tester.jar", "tools/tester.jar"].find(isFile);
  if (jar !== undefined) {
    return {
      solver,
      topcoder: true,
      tester: ["java", "-jar", jar, "-exec", "{command}", "-seed", "{seed}", "-novis"],
    };
  }
  const folder = ["tools/in", "in"].find(
    (path) => existsSync(path) && readdirSync(path).some((file) => /^\d{4}\.txt$/.test(file)),
  );
  const generator = folder === undefined ? findTool("gen", "generate", "generator") : undefined;
  const script = generator?.[1];
  const official = script === undefined || /seeds|["']in[/"']/.test(readTextFile(script));
  const tester = findTool("tester");
  const scorer = findTool("vis", "score", "scorer", "judge");
  const fromSource =
    [generator, tester, scorer].some((tool) => tool?.[0].startsWith("tools/target/")) &&
    isFile("tools/Cargo.toml");
  return {
    solver,
    topcoder: false,
    toolsBuild: fromSource
      ? [
          "cargo",
          "build",
          "--release",
          "--manifest-path",
          "tools/Cargo.toml",
          "--target-dir",
          "tools/target",
        ]
      : undefined,
    inputs: folder && `${folder}/{seed:04}.txt`,
    generate: generator && [...generator, official ? "{seeds}" : "{seed}"],
    tester,
    score: scorer && [...scorer, "{input}", "{output}"],
  };
}
