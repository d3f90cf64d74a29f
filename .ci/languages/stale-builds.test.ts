import { execFileSync } from "node:child_process";
import { cpSync, renameSync, rmSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { CARGO, programContest, RUSTC, scoreOf } from "../../tests/support/programs.ts";

/** Each part of the sum comes from another place, and has a digit of its own. */
const C = {
  source: [
    "main.c",
    (value) => `#include <stdio.h>
#include "part.h"
#if __has_include("extra.h")
#include "extra.h"
#else
#define EXTRA 0
#endif
int main() { printf("%d\\n", ${value} + 10 * PART + 100 * EXTRA + 1000 * FLAG + 10000 * VARIABLE); }`,
  ],
  part: ["lib/part.h", (value) => `#define PART ${value}`],
  // This one is found before the one in lib/.
  nearer: ["part.h", (value) => `#define PART ${value}`],
  extra: ["extra.h", (value) => `#define EXTRA ${value}`],
};
const RUST = {
  source: [
    "src/main.rs",
    (value) => `mod part;
fn main() {
    let variable: i32 = env!("VARIABLE").parse().unwrap();
    let flag = if cfg!(debug_assertions) { 1000 } else { 0 };
    println!("{}", ${value} + 10 * part::PART + flag + 10000 * variable);
}`,
  ],
  part: ["src/part.rs", (value) => `pub const PART: i32 = ${value};`],
};
const GCC = "gcc -Ilib -DVARIABLE=$VARIABLE";
const building = (...steps) => `build = ${JSON.stringify(steps)}\ncommand = ["./main"]`;

const TOOLS = {
  "a compiler's wrapper": {
    entry: building(["sh", "-c", "chmod +x bin/gcc"], ["bin/gcc", "-o", "main", "main.c"]),
    clean: "sh bin/gcc -o main main.c && ./main",
    files: { ...C, flag: ["bin/gcc", (value) => `#!/bin/sh\nexec ${GCC} -DFLAG=${value} "$@"`] },
  },
  "make, with no header listed": {
    entry: building(["make"]),
    clean: "make -s && ./main",
    files: {
      ...C,
      flag: [
        "Makefile",
        (value) =>
          `main: main.o\n\tgcc -o main main.o\nmain.o: main.c\n\t${GCC.replace("$", "$$$$")} -DFLAG=${value} -c main.c\n`,
      ],
    },
  },
  CMake: {
    entry: `build = [["cmake", "-B", "build"], ["cmake", "--build", "build"]]\ncommand = ["build/main"]`,
    clean: "cmake -B build >&2 && cmake --build build >&2 && build/main",
    files: {
      ...C,
      flag: [
        "CMakeLists.txt",
        (value) => `cmake_minimum_required(VERSION 3.10)
project(main C)
add_executable(main main.c)
target_include_directories(main PRIVATE lib)
target_compile_definitions(main PRIVATE FLAG=${value} VARIABLE=$ENV{VARIABLE})`,
      ],
    },
  },
  "a script that goes by dates": {
    entry: building(["sh", "build.sh"]),
    clean: "sh build.sh && ./main",
    files: {
      ...C,
      flag: ["build.sh", (value) => `[ main -nt main.c ] || ${GCC} -DFLAG=${value} -o main main.c`],
    },
  },
  cargo: {
    entry: CARGO,
    clean: "cargo run -q --release --offline",
    files: {
      ...RUST,
      flag: [
        "Cargo.toml",
        (value) =>
          `[package]\nname = "ahc"\nversion = "0.1.0"\n[profile.release]\ndebug-assertions = ${value % 2 === 0}\n`,
      ],
    },
  },
  rustc: {
    entry: RUSTC.replace("main.rs", "src/main.rs"),
    clean: "rustc -O src/main.rs && ./main",
    files: RUST,
  },
};
const OPTIONAL = ["nearer", "extra"];
const EDITS = Number(process.env.EDITS ?? 12);

it.each(Object.keys(TOOLS))(
  "after random edits, a program of %s equals that of a clean build",
  (tool) => {
    const { entry, clean, files } = TOOLS[tool];
    const project = programContest(entry, {});
    const write = (kind, value, name = files[kind][0]) =>
      project.write({ [name]: files[kind][1](value) });
    for (const kind of Object.keys(files)) if (!OPTIONAL.includes(kind)) write(kind, 1);
    project.env.VARIABLE = "1";
    const inShell = (folder) =>
      execFileSync("sh", ["-c", clean], { cwd: folder, env: project.env, stdio: "pipe" });
    const cleanScore = () => {
      const copy = project.path("../clean");
      rmSync(copy, { recursive: true, force: true });
      const filter = (path) => !/contest\/(results|build|target|main|main\.o)$/.test(path);
      cpSync(project.folder, copy, { recursive: true, filter });
      return Number(inShell(copy));
    };
    const edits = fc.sample(
      fc.record({
        kind: fc.constantFrom("variable", ...Object.keys(files)),
        how: fc.constantFrom("save", "move in", "move in", "undo"),
        value: fc.integer({ min: 2, max: 9 }),
        isBuiltByHand: fc.constantFrom(false, false, true),
      }),
      { seed: Number(process.env.SEED ?? 22), numRuns: EDITS, unbiased: true },
    );
    for (const [at, { kind, how, value, isBuiltByHand }] of edits.entries()) {
      if (isBuiltByHand) {
        const before = project.read(files.source[0]);
        write("source", 0);
        inShell(project.folder);
        project.write({ [files.source[0]]: before });
        utimesSync(project.path(files.source[0]), 1e9, 1e9);
      }
      if (kind === "variable") project.env.VARIABLE = String(value);
      else if (how === "save") write(kind, value);
      else if (how === "undo" && OPTIONAL.includes(kind))
        rmSync(project.path(files[kind][0]), { force: true });
      else {
        write(kind, how === "undo" ? 1 : value, "old.bak");
        utimesSync(project.path("old.bak"), 1e9, 1e9);
        renameSync(project.path("old.bak"), project.path(files[kind][0]));
      }
      expect(scoreOf(project), JSON.stringify(edits.slice(0, at + 1))).toBe(cleanScore());
    }
  },
  600_000,
);
