/** What seedbed answers to a shell. .ci/completion.test.ts tries the shells themselves. */
import { rmSync, statSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { Project } from "../support/project.ts";

const [OR_FILES, NO_FILES] = [":0", ":4"];

function offers(project, line) {
  const { status, stdout, stderr } = project.cli("complete", `--line=seedbed ${line}`);
  expect([status, stderr]).toEqual([0, ""]);
  return stdout.match(/^[^\t\n]+/gm);
}

it.each([
  ["re", ["resume", "rescore", "report", NO_FILES]],
  ["run --un", ["--until-decided", NO_FILES]],
  ["run --clock ", ["fair", "wall", NO_FILES]],
  ["compare --scale=ra", ["raw", "rank", NO_FILES]],
  ["debug --sc", [NO_FILES]],
  ["run --live tree-b", ["tree-beam", NO_FILES]],
  ["run --problem b", ["bishops", NO_FILES]],
  ["init --template py", ["python-anneal", NO_FILES]],
  ["completion z", ["zsh", NO_FILES]],
  ["output --log l", ["last", NO_FILES]],
  ["output last ", [NO_FILES]],
  ["bundle best --out ", [OR_FILES]],
  ["run ./", [OR_FILES]],
  ['score "my in', [OR_FILES]],
])("`%s` goes on with %j", (line, expected) => {
  expect(offers(new Project(), line)).toEqual(expected);
});

it("solvers come from the config and runs from the results, and no file is changed", () => {
  const project = contest("echo 1", { entry: 'build = ["touch", "built"]' });
  const [{ id }] = project.json("run", "--seeds", "0", "--note", "a\nb", "--results", "kept").runs;
  const files = () =>
    globSync("**", { cwd: project.folder, dot: true, onlyFiles: false }).map((name) => [
      name,
      statSync(project.path(name)).mtimeMs,
    ]);
  for (const _ of ["with the index", "without it"]) {
    const before = files();
    expect(offers(project, "run ")).toEqual(["main", "best", "last", NO_FILES]);
    expect(offers(project, "run --results kept ")).toEqual(["main", "best", "last", id, NO_FILES]);
    expect(offers(project, "diff --results=kept last ")).toEqual(["best", "last", id, NO_FILES]);
    expect(files()).toEqual(before);
    rmSync(project.path("kept/index"), { recursive: true, force: true });
  }
});

it("a broken config or run is no error", () => {
  const project = new Project({ "seedbed.toml": "[problem", "results/runs/abc/run.json": "{" });
  expect(offers(project, "run la")).toEqual(["last", NO_FILES]);
});
