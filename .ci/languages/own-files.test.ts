import { expect, it } from "vitest";
import { expectApplyToRefuseEdits, TOY_CONFIG } from "../../tests/support/apply.ts";
import { HEAD } from "../../tests/support/pahcer.ts";
import { Project, scores } from "../../tests/support/project.ts";

it("a build with other constants can read the user's files, and changes none", () => {
  const project = new Project({
    "seedbed.toml": `[problem]
name = "toy"
objective = "max"
generate = ["echo", "{seed}"]
[solvers.main]
build = ["make"]
command = ["./main"]`,
    Makefile: "main: main.cpp\n\tg++ -o main main.cpp\n\tcat notes/deep/one >> notes/deep/log\n",
    "main.cpp":
      '#include <cstdio>\nconst int W = 1;  // @tune 1..9\nint main() { fprintf(stderr, "Score = %d\\n", W); }\n',
    "notes/deep/one": "built\n",
  });
  expect(scores(project.cases("run", "main:W=7", "--seeds", "0"))).toEqual([7]);
  expect(project.read("notes/deep/log")).toBe("built\n");
});

it("pahcer's `cargo run` builds in the user's folder, but does not run there", () => {
  const project = new Project({
    "pahcer_config.toml": `${HEAD}[[test.test_steps]]
program = "cargo"
args = ["run", "--bin", "tester"]
current_dir = "./tools"
stdin = "in/{SEED}.txt"
stdout = "out/{SEED}.txt"
measure_time = true`,
    ...Object.fromEntries([1, 2, 3].map((seed) => [`in/${seed}.txt`, "1\n"])),
    "tools/Cargo.toml": '[package]\nname = "tester"\nversion = "0.1.0"\nedition = "2021"\n',
    "tools/src/main.rs":
      'fn main() { std::fs::remove_file("note").unwrap(); eprintln!("Score = 5"); }',
    "tools/note": "mine",
  });
  expect(scores(project.cases("run", "--jobs", "1"))).toEqual([5, 5, 5]);
  expect([project.has("tools/note"), project.has("tools/target")]).toEqual([true, true]);
});

it("--apply refuses a marked constant that has changed", () => {
  expectApplyToRefuseEdits({
    files: {
      "seedbed.toml": `${TOY_CONFIG}command = ["python3", "-S", "main.py"]`,
      "main.py": "W = 1  # @tune 1,7\nprint(100 * W + int(input()))\n",
    },
    edits: [
      ["main.py", "1,7", "1,5"],
      ["main.py", "W = 1", "W = 3"],
    ],
    applied: ["main.py", "W = 7"],
  });
});
