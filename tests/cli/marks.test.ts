import { describe, expect, it } from "vitest";
import { CPP, PYTHON, printing, programContest, scoreOf } from "../support/programs.ts";

it.each([
  [
    "int A = 1, B = 2; // @tune 1..9",
    "main.cpp:2: @tune needs a line that declares only one constant",
  ],
  [
    "int A = 1 + 4; // @tune 1..9\nint B = A; // @tune 1..9",
    "found 1 + 4\nmain.cpp:3: @tune needs a plain value",
  ],
  ["using Index = short;\nconst Index A(1); // @tune 1..70000", "70000 does not fit the type of A"],
  ["#define A 2 // @tune 1..1e10", "1e10 does not fit the type of A"],
  ["// @tune 1..9\nint A = 1;", "main.cpp:2: @tune must follow a declaration on the same line"],
  ["int A = 1; // @tune 9..1", "main.cpp:2: @tune: A: the range 9..1 must rise"],
  ["int A = 1; // @tune 0.5..2", 'main.cpp:2: @tune: A: expected a whole number; found "0.5"'],
  ["unsigned A = 1; // @tune -1..2", "-1 does not fit the type of A, at main.cpp:2"],
  [
    "int A = 1; // @tune 1..2\nnamespace b { int A = 1; } // @tune 1..2",
    "main.cpp:3: A is marked twice; the first is at main.cpp:2",
  ],
])("a mark in C++ is refused: %j", (top, message) => {
  expect(programContest(CPP, { "main.cpp": printing("A", top) }).refusal("solvers")).toContain(
    message,
  );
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
      "rate is 3 in seedbed.toml, but 2 at main.py:2. The config's value is used",
    );
    expect(stderr).toContain(
      "width is 5 in seedbed.toml, but 7 at part.py:2. The config's value is used",
    );
    expect(stderr).toContain(
      "depth is 1 in seedbed.toml, but 2 at part.py:3. The program does not read the variable DEPTH",
    );
  });
});
