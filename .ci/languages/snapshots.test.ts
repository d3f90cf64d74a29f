import { execFileSync } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { describe, expect, it } from "vitest";
import { CPP, PYTHON, printing, programContest, scoreOf } from "../../tests/support/programs.ts";
import { scores } from "../../tests/support/project.ts";

const SHELL = 'command = ["sh", "main.sh"]';
const SECRETS = {
  ".envrc": "export K=SECRET_1",
  "submit.sh": "curl -b SECRET_2",
  "submit.py": 'COOKIE = "SECRET_3"',
  "old.cpp": "// SECRET_4",
};
const storedTexts = (project) =>
  readdirSync(project.path("results/objects")).map((name) =>
    project.read(`results/objects/${name}`),
  );

describe.each([
  ["with the watcher", undefined],
  ["without it", "1"],
])("%s", (_, SEEDBED_NO_WAITER) => {
  const contest = (...parts) => {
    const project = programContest(...parts);
    Object.assign(project.env, { SEEDBED_NO_WAITER });
    return project;
  };

  it.each([
    ["Python", PYTHON, { "main.py": "import part\nprint(part.N)", "part.py": "N = 7" }],
    ["C++", CPP, { "main.cpp": printing("N", '#include "part.h"'), "part.h": "#define N 7" }],
    ["a shell script", SHELL, { "main.sh": ". ./part.sh", "part.sh": "echo 7" }],
  ])("a snapshot of %s has what is used, and nothing else", (_, entry, files) => {
    const project = contest(entry, { ...files, ...SECRETS });
    expect(scoreOf(project)).toBe(7);
    project.ok("report", "--out", "../report.html");
    expect([...storedTexts(project), project.read("../report.html")].join()).not.toMatch(/SECRET_/);
    for (const name of readdirSync(project.path("results/objects")))
      expect(statSync(project.path("results/objects", name)).mode & 0o077).toBe(0);
    project.ok("source", "last", "--out", "../back");
    expect(readdirSync(project.path("../back")).sort()).toEqual(Object.keys(files).sort());
  });

  it("an old run reads its own data file, and diff shows the change", () => {
    const project = contest(SHELL, {
      "main.sh": "cat data/weights.txt",
      "data/weights.txt": "100\n",
    });
    expect(scoreOf(project)).toBe(100);
    project.write({ "data/weights.txt": "50\n" });
    expect(project.ok("diff", "last")).toMatch(/data\/weights.txt[\s\S]*-100\n\+50/);
    expect([scoreOf(project, "last"), scoreOf(project)]).toEqual([100, 50]);
    expect(project.ok("show")).toContain("edited data/weights.txt");
    rmSync(project.path("data"), { recursive: true });
    expect(scoreOf(project, "last")).toBe(50);
  });

  it("an old run never executes today's program, also if only a script names it", () => {
    const project = contest(`build = ["sh", "build.sh"]\n${SHELL}`, {
      "build.sh": "OUT=bin/main CXX=g++\nmkdir -p bin\n$CXX -o $OUT main.cpp",
      "main.sh": "exec ./bin/main",
      "main.cpp": printing(100),
    });
    const { id } = project.json("run", "--seeds", "1").runs[0];
    project.write({ "main.cpp": printing(500) });
    expect([scoreOf(project), scoreOf(project, id)]).toEqual([500, 100]);
  });

  it("a file that is first opened late joins the snapshot, unless it has changed", () => {
    const project = contest(SHELL, {
      "main.sh": 'read n; cat "$n.txt"',
      "1.txt": "10",
      "2.txt": "20",
      "3.txt": "30",
    });
    const { id } = project.json("run", "--seeds", "1").runs[0];
    expect(storedTexts(project)).not.toContain("20");
    expect(scores(project.cases("resume", id, "--seeds", "1-2"))).toEqual([10, 20]);
    project.write({ "2.txt": "21", "3.txt": "31" });
    expect(scores(project.cases("run", id, "--seeds", "1-2"))).toEqual([10, 20]);
    for (const command of ["run", "resume"]) {
      const { status, stderr } = project.cli(command, id, "--seeds", "3");
      expect([status, stderr]).toEqual([
        2,
        expect.stringMatching(/reads 3.txt, which has changed/),
      ]);
    }
  });
});

it("an old run that opens a changed file by its full path is refused", () => {
  const project = programContest(SHELL, { "../shared/weights.txt": "100" });
  project.write({ "main.sh": `cat '${project.path("../shared/weights.txt")}'` });
  expect([scoreOf(project), scoreOf(project, "last")]).toEqual([100, 100]);
  project.write({ "../shared/weights.txt": "50" });
  expect(project.cli("run", "last", "--seeds", "1").stderr).toMatch(
    /weights.txt, which has changed/,
  );
  expect(scoreOf(project)).toBe(50);
  rmSync(project.path("../shared/weights.txt"));
  expect(project.cli("run", "last", "--seeds", "1").stderr).toMatch(
    /weights.txt, which has changed/,
  );
});

it.each(["../weights.txt", "../../weights.txt"])(
  "a solver can read %s, and an old run gets its own",
  (name) => {
    const project = programContest(SHELL, {});
    const config = project.read("seedbed.toml");
    const tool = project.read("tools/vis.sh");
    project.folder = project.path("inner");
    project.write({
      "seedbed.toml": config,
      "tools/vis.sh": tool,
      "main.sh": `cat ${name} || echo 1`,
      [name]: "100",
    });
    expect(scoreOf(project)).toBe(100);
    project.write({ [name]: "50" });
    expect([scoreOf(project, "last"), scoreOf(project)]).toEqual([100, 50]);
    rmSync(project.path(name));
    expect(scoreOf(project, "last")).toBe(50);
  },
);

it("a header above a linked folder is known to the build", () => {
  const project = programContest(CPP, {
    "main.cpp": printing("N", '#include "trees/tree.h"'),
    "../library/trees/tree.h": '#include "../base.h"',
    "../library/base.h": "#define N 1",
  });
  symlinkSync("../library/trees", project.path("trees"));
  expect(scoreOf(project)).toBe(1);
  project.write({ "../library/base.h": "#define N 2" });
  expect(project.ok("diff", "last")).toContain("+#define N 2");
  expect(scoreOf(project)).toBe(2);
});

it("an old run reads its own data file if results is a link", () => {
  const project = programContest(SHELL, { "main.sh": "cat weights.txt", "weights.txt": "100" });
  mkdirSync(project.path("../disk"));
  symlinkSync("../disk", project.path("results"));
  expect(scoreOf(project)).toBe(100);
  project.write({ "weights.txt": "50" });
  expect(scoreOf(project, "last")).toBe(100);
});

it("a config in a linked folder has that folder's real parent", () => {
  const project = programContest(SHELL, {
    "main.sh": "cat ../weights.txt",
    "../weights.txt": "100",
    "links/weights.txt": "1",
  });
  symlinkSync("..", project.path("links/contest"));
  expect(scoreOf(project, "--config", "links/contest/seedbed.toml")).toBe(100);
});

it("diff and source know where the folder is if a source is above it", () => {
  const project = programContest(`${SHELL}\nfiles = ["../lib/*"]`, {
    "main.sh": "cat weights.txt",
    "weights.txt": "100\n",
    "../lib/part.sh": "echo",
  });
  expect(scoreOf(project)).toBe(100);
  project.write({ "weights.txt": "50\n" });
  expect(project.ok("diff", "last").match(/^--- .*/gm)).toEqual(["--- a/weights.txt"]);
  project.ok("source", "last", "--out", "../back");
  expect(project.read("../back/contest/weights.txt")).toBe("100\n");
});

it.each([
  ["a link to", (from, to) => symlinkSync(from, to)],
  ["a move of", renameSync],
])("a late file is refused after %s another folder", (_, put) => {
  const project = programContest(SHELL, {
    "main.sh": 'read n; if [ $n = 1 ]; then echo 7; else cat "data/$n"; fi',
    "data/2": "100",
    "data/3": "100",
    "other/3": "50",
  });
  const { id } = project.json("run", "--seeds", "1").runs[0];
  project.write({ "data/unrelated": "" });
  expect(project.cases("run", id, "--seeds", "2")[0].score).toBe(100);
  rmSync(project.path("data"), { recursive: true });
  put(project.path("other"), project.path("data"));
  expect(project.cli("run", id, "--seeds", "3").stderr).toContain("data/3, which has changed");
});

it("a log that the build appends to is not stored", () => {
  const project = programContest(`build = ["sh", "build.sh"]\n${SHELL}`, {
    "build.sh": "echo 'echo 7' > main.sh; echo built >> notes.txt",
    "notes.txt": "SECRET_1",
  });
  expect(scoreOf(project)).toBe(7);
  expect(storedTexts(project).join()).not.toMatch(/SECRET_/);
});

it("source restores files that only their owner can read, and a script that can run", () => {
  const project = programContest('command = ["./main.sh"]', {
    "main.sh": "#!/bin/sh\ncat key",
    key: "7",
  });
  chmodSync(project.path("main.sh"), 0o755);
  chmodSync(project.path("key"), 0o600);
  expect(scoreOf(project)).toBe(7);
  project.ok("source", "last", "--out", "../back");
  const modeOf = (name) => statSync(project.path("../back", name)).mode & 0o777;
  expect(["main.sh", "key"].map(modeOf)).toEqual([0o700, 0o600]);
});

it("a file that a tool opens is part of that tool", () => {
  const project = programContest(SHELL, {
    "main.sh": "cat",
    "gen.sh": ". ./gen.conf; echo $((N + $1))",
    "gen.conf": "N=10",
    "tools/vis.sh": 'echo "Score = $(($(cat "$1") * $(cat tools/weight)))"',
    "tools/weight": "1",
  });
  project.write({
    "seedbed.toml": project.read("seedbed.toml").replace('"echo"', '"sh", "gen.sh"'),
  });
  const { id } = project.json("run", "--seeds", "0-19").runs[0];
  project.write({ "tools/weight": "2" });
  expect(project.ok("run", "--seeds", "0-19")).toMatch(/undecided[\s\S]*the scorer changed/);
  expect(project.refusal("resume", id, "--seeds", "20")).toContain("rescore");
  project.ok("rescore", id);
  expect(project.ok("compare", id, "last")).not.toContain("different scorers");
  project.write({ "gen.conf": "N=500" });
  expect(project.ok("gen", "--seeds", "0")).toBe("500\n");
});

it("a setting whose program was pruned is built again from its own source", () => {
  const source = printing("W * n", "constexpr int W = 2; // @tune 1..9");
  const project = programContest(CPP, { "main.cpp": source });
  const { id } = project.json("run", "main:W=5", "--seeds", "1").runs[0];
  const programs = () => storedTexts(project).filter((text) => text.startsWith("\x7fELF")).length;
  const before = programs();
  project.ok("prune");
  expect(programs()).toBeLessThan(before);
  project.write({ "main.cpp": "broken" });
  expect(scores(project.cases("resume", id, "--seeds", "1-2"))).toEqual([5, 10]);
  project.ok("prune");
  expect([scoreOf(project, id), scoreOf(project, `${id}:W=7`)]).toEqual([5, 7]);
});

describe("a source in another encoding is copied as bytes", () => {
  /** Two letters in Shift-JIS, and four bytes. */
  const JAPAN = "\x93\xfa\x96\x7b";
  const bytes = (text) => Buffer.from(text, "latin1");

  it("in Python, where each module has an encoding of its own", () => {
    const project = programContest(PYTHON, {
      "main.py": bytes(
        `#!/usr/bin/env python3\n# coding: cp932\nimport part\nW = 10  # @tune 1..100\nprint(W + len("${JAPAN}") * 100 + part.N)\n`,
      ),
      "part.py": 'N = len("日本語だ") * 1000',
    });
    expect(scoreOf(project, "main:W=11")).toBe(4211);
    project.ok("bundle", "main:W=12", "--out", "../one.py");
    expect(String(execFileSync("python3", [project.path("../one.py")]))).toBe("4212\n");
  });

  it("in C++, also from a header whose name is not ASCII", () => {
    const project = programContest(CPP, {
      "main.cpp": printing("W + 100 * sizeof TEXT", '#include "部品.hpp"'),
      "部品.hpp": bytes(`const char TEXT[] = "${JAPAN}";\nconst int W = 1; // @tune 1..9\n`),
    });
    expect(scoreOf(project, "main:W=2")).toBe(502);
    expect(project.ok("bundle", "last", "--out", "one.cpp", "--check", "--verbose")).toContain(
      "scores are the same",
    );
  });
});
