import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import {
  CARGO,
  CPP,
  countBuilds,
  PYTHON,
  printing,
  programContest,
  scoreOf,
} from "../../tests/support/programs.ts";

const sweepScores = (project, ...grid) =>
  project
    .json("sweep", "--grid", ...grid, "--seeds", "1")
    .runs.map(({ cases }) => cases[0].score ?? cases[0].message);

describe("marked constants in C++", () => {
  const TOP = `#include "../lib/part.hpp"
constexpr double RATE = 0.5f;  // how fast  @tune 0.1..2:log
constexpr double TWICE = 2 * RATE;
constexpr int SIZE = 3;  // @tune 1..9
#define BONUS 1'000 // @tune 0..5000
static const bool ON{false}; /* @tune */
// constexpr int OLD = 1;  // @tune 1..2
const char *text = "// @tune 1..2";
int cells[SIZE];
int local() { constexpr long STEP = 0; // @tune -5..5
  return [] { return STEP; }(); }`;
  const files = {
    "main.cpp": printing(
      "TWICE + 10 * (sizeof cells / 4) + BONUS + 100 * ON + Part::W + local()",
      TOP,
    ),
    "../lib/part.hpp":
      "#pragma once\nstruct Part {\n  static constexpr unsigned W = 0;  // @tune 0..9\n};",
    "old.cpp": "constexpr int RATE = 7; // @tune 1..9\nint main() {}",
  };

  it("are parameters with no config, and each setting is built once", () => {
    const project = programContest(CPP, files);
    const builds = countBuilds(project);
    const { params } = project.json("solvers").solvers[0];
    expect(
      Object.entries(params).map(([name, spec]) => `${name} ${spec.type} ${spec.default}`),
    ).toEqual([
      "RATE real 0.5",
      "SIZE int 3",
      "BONUS int 1000",
      "ON bool false",
      "STEP int 0",
      "W int 0",
    ]);
    expect(scoreOf(project)).toBe(1031);
    expect(sweepScores(project, "RATE=1,2", "BONUS=0", "ON=true", "W=4", "STEP=-1,1")).toEqual([
      135, 137, 137, 139,
    ]);
    expect(builds()).toBe(5);
    expect([scoreOf(project, "main:RATE=3"), scoreOf(project, "main:RATE=3"), builds()]).toEqual([
      1036, 1036, 6,
    ]);
    expect(Object.keys(files).map((name) => project.read(name))).toEqual(Object.values(files));
    expect(execFileSync(project.path("main"), { input: "1", encoding: "utf8" })).toBe("1031\n");
  });

  it("may be an array's size, also when a stored run is given one", () => {
    const project = programContest(CPP, files);
    expect(sweepScores(project, "RATE=1,2", "SIZE=1,2")).toEqual([1012, 1022, 1014, 1024]);
    const { id } = project.json("run", "main:SIZE=4,W=1", "--seeds", "1").runs[0];
    project.write({ "main.cpp": "broken", "../lib/part.hpp": "broken" });
    expect([scoreOf(project, id), scoreOf(project, `${id}:SIZE=5,RATE=1`)]).toEqual([1042, 1053]);
    project.ok("source", id, "--out", "../back");
    expect(project.read("../back/main.cpp")).toBe(files["main.cpp"]);
  });

  it.each([
    [
      "a global object reads one",
      "constexpr int W = 10; // @tune 1..99\ntemplate <class T> struct Beam { static constexpr int CAP = W * 2; int cap = CAP; };\nBeam<int> beam;",
      "beam.cap",
      40,
    ],
    [
      "a macro makes a string of one",
      "#include <cstdlib>\n#define TEXT_OF(x) #x\n#define TEXT(x) TEXT_OF(x)\n#define W 7 // @tune 1..99",
      "atoi(TEXT(W))",
      20,
    ],
  ])("have their value when %s", (_, top, expression, score) => {
    const project = programContest(CPP, { "main.cpp": printing(expression, top) });
    expect(scoreOf(project, "main:W=20")).toBe(score);
  });

  it("are not the counter of a loop", () => {
    const top = "void f() {\n  for (int i = 0; i < 9; i++) {  // @tune 1..9\n  }\n}";
    const project = programContest(CPP, { "main.cpp": printing(1, top) });
    expect(project.refusal("run")).toContain("main.cpp:3: @tune must follow a declaration");
  });

  it("work through a Makefile, whose objects in the user's folder stay as they are", () => {
    const project = programContest('build = ["make"]\ncommand = ["bin/main"]', {
      Makefile:
        "bin/main: obj/main.o obj/part.o\n\tg++ -o $@ $^\nobj/%.o: src/%.cpp\n\tg++ -Iinclude -c -o $@ $<\n",
      "src/main.cpp": printing("part()", "int part();"),
      "src/part.cpp": '#include "k.hpp"\nint part() { return K; }',
      "include/k.hpp": "const int K = 2; // @tune 1..9\r\n",
      "obj/.keep": "",
      "bin/.keep": "",
    });
    expect([scoreOf(project, "main:K=5"), scoreOf(project)]).toEqual([5, 2]);
    project.ok("bundle", "main:K=7", "--out", "submit.cpp", "--check", "--seeds", "1");
    expect(project.read("submit.cpp")).toContain("K = 7;");
  });

  it("follow a type's alias, and get a warning if the compiler skips their line, or may on the judge", () => {
    const top =
      "using db = double;\nconst db T = 1 << 2; // @tune 1..9\n#ifdef LOCAL\nconst int X = 2; // @tune 1..9\n#else\nconst int X = 3;\n#endif";
    const project = programContest(CPP, { "main.cpp": printing("T + X", top) });
    expect(scoreOf(project, "main:T=0.5")).toBe(3.5);
    const { stdout, stderr } = project.cli("run", "main:X=9", "--seeds", "1", "--json");
    expect([JSON.parse(stdout).runs[0].cases[0].score, stderr]).toEqual([
      7,
      expect.stringMatching(/^warning: X has no effect.*main.cpp:5.*\n$/),
    ]);
    expect(project.cli("bundle", "last", "--out", "submit.cpp").stderr).toContain(
      "main.cpp:5, which is under an #if",
    );
  });

  it("are not stale after an edit to a header that the Makefile does not list", () => {
    const project = programContest('build = ["make"]\ncommand = ["./main"]', {
      Makefile: "main: main.cpp\n\tg++ -o main main.cpp\n",
      "main.cpp": printing("X", '#include "x.hpp"'),
      "x.hpp": "const int X = 2; // @tune 1..9",
    });
    expect(scoreOf(project)).toBe(2);
    project.write({ "x.hpp": "const int X = 4; // @tune 1..9" });
    expect(scoreOf(project)).toBe(4);
  });
});

it("marked constants in Rust keep their values through aliases, arrays and other constants", () => {
  const project = programContest(CARGO, {
    "Cargo.toml": '[package]\nname = "ahc"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/main.rs": `mod part;
use part::{RATE as R, Board};
const SIZE: usize = 2; // @tune 1..9
const TWICE: f64 = R * 2.0;
fn main() {
    let cells = [0; SIZE];
    let bonus: i64 = 1_000; // @tune 0..5000
    println!("{}", TWICE + (10 * cells.len() + (0..Board::W).count()) as f64 + bonus as f64);
}`,
    "src/part.rs":
      "pub const RATE: f64 = 0.5; // @tune 0.1..2\npub struct Board;\nimpl Board {\n    pub const W: usize = 0usize; // @tune 0..9\n}\n",
  });
  const { stdout, stderr } = project.cli(
    "sweep",
    "--grid",
    "RATE=1,2",
    "SIZE=1,2",
    "W=3",
    "bonus=100",
    "--seeds",
    "1",
    "--json",
  );
  expect(JSON.parse(stdout).runs.map(({ cases }) => cases[0].score)).toEqual([115, 125, 117, 127]);
  expect(stderr).toBe("");
  expect(scoreOf(project)).toBe(1021);
});

describe("marked constants in Python", () => {
  const files = {
    "main.py":
      "\uFEFFfrom part import K\r\nRATE = 2  # @tune 0.5..8\r\nMODE = 'a'  # @tune a,b\r\ndef f():\r\n    ON = False  # @tune\r\n    return ON\r\nprint(K * 1000 + 100 * f() + 10 * (MODE == 'b') - (RATE - 3) ** 2)\r\n",
    "part.py": "K: int = 1  # @tune 1..3\nassert type(K) is int\n",
  };

  it("reach every module, and are the space of a bare tune", () => {
    const project = programContest(PYTHON, files);
    expect(scoreOf(project, "main:K=2,RATE=2.5,MODE=b,ON=true")).toBe(2109.75);
    const { best } = project.json(
      "tune",
      "main:MODE=b,ON=false",
      "--budget",
      "40",
      "--seeds",
      "1-8",
    );
    expect([Object.keys(best.tuned), best.params.K, best.params.MODE]).toEqual([
      ["RATE", "K"],
      3,
      "b",
    ]);
  });

  it("say so when the config's value overrides the source's", () => {
    const project = programContest(`${PYTHON}\nparams = { rate = 3, width = 5, depth = 1 }`, {
      ...files,
      "part.py": 'import os\nK = int(os.environ.get("WIDTH", 7))\nDEPTH = 2\n',
    });
    const { stderr, stdout } = project.cli("run", "--seeds", "1");
    expect(stdout).toContain("5,000");
    expect(stderr).toContain(
      "overrides the source: rate = 3 (main.py:2 has 2), width = 5 (part.py:2 has 7).",
    );
    expect(stderr).toContain("does not read these `params`: depth = 1 (part.py:3 has 2).");
  });
});
