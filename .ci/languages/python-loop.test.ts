import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { executable } from "../../tests/support/contest.ts";
import { firstFault } from "../../tests/support/faults.ts";
import { CPP, PYTHON, printing, programContest, scoreOf } from "../../tests/support/programs.ts";

it("diff shows the change between two runs, and between a run and the folder", () => {
  const project = programContest(PYTHON, {
    "main.py": "K = 1  # @tune 1..9\nprint(K)\nimport old\n",
    "old.py": "x = 1\n",
  });
  scoreOf(project, "main:K=2");
  expect(project.ok("diff", "last")).toMatch(/as it is now: 1 parameter changed\n {2}K: 2 → 1\n$/);
  project.write({
    "main.py": "K = 1  # @tune 1..9\r\nprint(K + 1)\r\nimport new\r\n",
    "new.py": "y = 2\n",
  });
  rmSync(project.path("old.py"));
  const { files, after } = project.json("diff");
  expect([after.run, files.map(({ name, status }) => `${status} ${name}`)]).toEqual([
    null,
    ["changed main.py", "added new.py", "removed old.py"],
  ]);
  scoreOf(project);
  expect(project.ok("diff", "last~1", "last")).toContain(
    "--- a/main.py\n+++ b/main.py\n@@ -1,3 +1,3 @@\n K = 1  # @tune 1..9\n-print(K)\n-import old\n+print(K + 1)\n+import new\n",
  );
  expect(project.ok("diff")).toContain("no change in source or parameters");
});

it("every crash shows its last line, with the input's metrics, and names the user's own file", () => {
  const project = programContest(
    PYTHON,
    { "main.py": 'raise ValueError("bad " + input())' },
    'input_metrics = ["n"]',
  );
  const printed = project.ok("run", "--seeds", "1-3").replace(/\s+/g, "");
  expect(printed).toContain("3RE,firstonseed1:exitedwithcode1:ValueError:bad1");
  expect(project.ok("show", "--cases")).toMatch(/n=2 · exited with code 1: ValueError: bad 2/);
  for (const text of [project.cases("show")[0].message, project.ok("output", "last", "1", "--log")])
    expect(text).toContain(`File "${project.path("main.py")}"`);
});

describe("debug", () => {
  it("names the line in Python, under a tester that crashes too", () => {
    const tester = `import subprocess, sys
solver = subprocess.run(sys.argv[1:], input=input(), text=True, stdout=subprocess.PIPE)
print("Score =", int(solver.stdout), file=sys.stderr)`;
    const project = programContest(
      PYTHON,
      {
        "tools/tester.py": tester,
        "main.py":
          "import part\nprint([0, part.divide, part.deep, part.wild, part.endless][int(input())]())",
        "part.py":
          "import ctypes\ndef divide(): return 1 // 0\ndef deep(): return deep()\ndef wild(): return ctypes.string_at(0)\ndef endless():\n    while True: pass",
      },
      'tester = ["python3", "tools/tester.py"]',
    );
    project.ok("run", "--seeds", "1-4", "--time-limit", "1s");
    expect(firstFault(project, "1")).toEqual({
      cause: expect.stringContaining("ZeroDivisionError"),
      place: "part.py:2",
      stackOverflow: false,
    });
    expect(firstFault(project, "2")).toMatchObject({ place: "part.py:3", stackOverflow: true });
    expect(firstFault(project, "3")).toMatchObject({
      place: "part.py:4",
      cause: "Segmentation fault",
    });
    expect(firstFault(project, "4", "--time-limit", "1s")).toMatchObject({ place: "part.py:6" });
  });
});

describe("--profile for a program", () => {
  it("names the hottest Python function", () => {
    const project = programContest(PYTHON, {
      "main.py": "import part\nprint(part.hot())",
      "part.py":
        "\ndef hot():\n    x = 0\n    for i in range(2000000): x = (x + i) % 7\n    return x",
    });
    const [{ functions }] = project.json("run", "--seeds", "1", "--profile").profiles;
    expect(functions[0]).toMatchObject({ name: "hot", file: "part.py", line: 2 });
  });

  it("is refused before any case if perf is not permitted, or the language is not known", () => {
    const project = programContest(`${CPP}\n[solvers.other]\ncommand = ["cat"]`, {
      "main.cpp": printing("n"),
    });
    executable(
      project,
      "../bin/perf",
      '#!/bin/sh\necho "perf_event_paranoid setting is 4" >&2; exit 255',
    );
    project.env.PATH = `${project.path("../bin")}:${project.env.PATH}`;
    expect(project.refusal("run", "main", "--profile")).toContain(
      "sudo sysctl kernel.perf_event_paranoid=2",
    );
    expect(project.refusal("run", "other", "--profile")).toContain("can be profiled");
    expect(project.journals()).toEqual([]);
  });
});
