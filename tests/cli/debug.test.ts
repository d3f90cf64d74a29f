import { describe, expect, it } from "vitest";
import { executable } from "../support/contest.ts";
import { firstFault } from "../support/faults.ts";
import { CPP, PYTHON, printing, programContest } from "../support/programs.ts";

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

it("a program's [BEST] lines are its best score over time", () => {
  const project = programContest(
    'command = ["sh", "main.sh"]\n[solvers.timed]\ncommand = ["sh", "timed.sh"]',
    {
      "main.sh":
        'echo "[BEST] 5" >&2; sleep 0.5; echo "[BEST] 7" >&2; echo "[BEST] nan" >&2; echo 7',
      "timed.sh": 'printf "[BEST] 1 2ms\\r\\n[BEST] 3 4.5ms" >&2; echo 3',
    },
  );
  const [seen, timed] = project.json("run", "--seeds", "1").runs.map(({ cases }) => cases[0].trace);
  expect(seen.map(([, score]) => score)).toEqual([5, 7]);
  expect(seen[1][0]).toBeGreaterThan(500);
  expect(timed).toEqual([
    [2, 1],
    [4.5, 3],
  ]);
});
