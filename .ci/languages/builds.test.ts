import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import {
  CPP,
  countBuilds,
  printing,
  programContest,
  RUSTC,
  scoreOf,
} from "../../tests/support/programs.ts";

describe("a C++ build", () => {
  it("is skipped while nothing that it reads changes, and its program is put back", () => {
    const project = programContest(CPP, { "main.cpp": printing("n + 1") });
    const builds = countBuilds(project);
    expect(scoreOf(project)).toBe(2);
    utimesSync(project.path("main.cpp"), new Date(), new Date());
    project.write({ "notes.txt": "x", "other.cpp": "x" });
    expect(scoreOf(project)).toBe(2);
    project.write({ main: "another program" });
    expect(scoreOf(project)).toBe(2);
    rmSync(project.path("main"));
    expect([scoreOf(project), builds()]).toEqual([2, 1]);
  });

  it("is never stale: a header outside the folder, a new header, a flag, a variable and the compiler all count", () => {
    const top =
      '#include "value.hpp"\n#if __has_include("extra.hpp")\n#include "extra.hpp"\n#else\n#define EXTRA 0\n#endif\n#ifndef FLAG\n#define FLAG 0\n#endif';
    const project = programContest(CPP.replace('"-O2"', '"-I", "../lib"'), {
      "main.cpp": printing("VALUE + EXTRA + FLAG", top),
      "../lib/value.hpp": "#define VALUE 1",
      "../more/extra.hpp": "#define EXTRA 50",
    });
    const builds = countBuilds(project);
    expect(scoreOf(project)).toBe(1);
    project.write({ "../lib/value.hpp": "#define VALUE 2" });
    expect(scoreOf(project)).toBe(2);
    expect(project.ok("show")).toContain("edited ../lib/value.hpp");
    project.write({ "value.hpp": "#define VALUE 3" });
    expect(scoreOf(project)).toBe(3);
    project.env.CPLUS_INCLUDE_PATH = project.path("../more");
    expect(scoreOf(project)).toBe(53);
    project.write({ "../lib/extra.hpp": "#define EXTRA 10" });
    expect(scoreOf(project)).toBe(13);
    project.write({
      "seedbed.toml": project.read("seedbed.toml").replace('"-I"', '"-DFLAG=100", "-I"'),
    });
    expect(scoreOf(project)).toBe(113);
    const before = builds();
    appendFileSync(project.path("../bin/g++"), "# a newer version\n");
    scoreOf(project);
    expect(builds()).toBe(before + 1);
  });

  it.each([
    ["a script", 'build = ["sh", "-c", "g++ -o main main.cpp"]\ncommand = ["./main"]', ""],
    ["the time", CPP, "const char *built = __TIME__;"],
  ])("is made each time if it depends on %s", (_, entry, top) => {
    const project = programContest(entry, { "main.cpp": printing("n", top) });
    const builds = countBuilds(project);
    expect([scoreOf(project), scoreOf(project), builds()]).toEqual([1, 1, 2]);
  });

  it("precompiles bits/stdc++.h once, survives damage to it, and prune deletes it", () => {
    const source = (value) =>
      printing(`std::vector<int>(${value}).size()`).replace(
        "<cstdio>",
        "<bits/stdc++.h>\n#include <bits/stdc++.h>",
      );
    const project = programContest(CPP.replace('"-O2", ', ""), { "main.cpp": source(3) });
    const headers = () =>
      readdirSync(project.path("results/builds")).filter((name) => name.startsWith("header"));
    expect(scoreOf(project)).toBe(3);
    const header = `results/builds/${headers()[0]}/made/bits/stdc++.h.gch`;
    const made = statSync(project.path(header)).ino;
    project.write({ "main.cpp": source(4) });
    expect([scoreOf(project), headers().length, statSync(project.path(header)).ino]).toEqual([
      4,
      1,
      made,
    ]);
    writeFileSync(project.path(header), "damage", { flag: "r+" });
    project.write({ "main.cpp": source(5) });
    expect(scoreOf(project)).toBe(5);
    project.ok("prune");
    expect(headers()).toEqual([]);
  });
});

it("a build by rustc is skipped until one of its modules changes", () => {
  const project = programContest(RUSTC, {
    "main.rs": 'mod a;\nfn main() { println!("{}", a::A); }',
    "a.rs": "pub const A: i32 = 1;",
  });
  const builds = countBuilds(project, "rustc");
  expect([scoreOf(project), scoreOf(project), builds()]).toEqual([1, 1, 1]);
  project.write({ "a.rs": "pub const A: i32 = 2;" });
  expect(scoreOf(project)).toBe(2);
});

it("javac does not keep a class that the user built from another source", () => {
  const helper = (value) => `class Helper { static int value() { return ${value}; } }`;
  const project = programContest('build = ["javac", "Main.java"]\ncommand = ["java", "Main"]', {
    "Main.java":
      "class Main { public static void main(String[] a) { System.out.println(Helper.value()); } }",
    "Helper.java": helper(1),
  });
  execFileSync("javac", ["Main.java"], { cwd: project.folder });
  project.write({ "Helper.java": helper(2) });
  utimesSync(project.path("Helper.java"), 1000, 1000);
  expect(scoreOf(project, "--time-limit", "20s")).toBe(2);
});
