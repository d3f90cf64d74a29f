import { expect, it } from "vitest";
import { cppConstants } from "../../harness/programs/languages/cpp/constants.ts";
import { hashesWithoutValues, readMarkedFiles } from "../../harness/programs/marks/read-marks.ts";
import { editsBetween } from "../../harness/statistics/change.ts";
import { CPP, printing, programContest } from "../support/programs.ts";
import { idsByNote, storedFolder } from "../support/stored.ts";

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

it("an edit of a marked value is said once, and any other edit names the file", () => {
  const project = storedFolder("format-3");
  const [before, after] = ["marked before", "marked"].map((note) => idsByNote(project)[note]);
  const headerOf = (id) => JSON.parse(project.read(`results/runs/${id}/run.json`));
  const [old, now] = [before, after].map(headerOf);
  expect(editsBetween(old, now)).toEqual(["X 7 → 9"]);
  expect(editsBetween(old, { ...now, params: old.params })).toEqual(["edited marked.py"]);
  const hashesOf = (text) => {
    project.write({ "main.cpp": text });
    const code = { files: [project.path("main.cpp")], syntax: cppConstants };
    return hashesWithoutValues(readMarkedFiles(code, project.folder))["main.cpp"];
  };
  const source = "int X = 7; // @tune\nint Y = 1;\n";
  expect(hashesOf(source.replace("7", "30"))).toBe(hashesOf(source));
  now.program.constants.withoutValues["marked.py"] = hashesOf(source.replace("1", "2"));
  old.program.constants.withoutValues["marked.py"] = hashesOf(source);
  expect(editsBetween(old, now)).toEqual(["X 7 → 9", "edited marked.py"]);
});
