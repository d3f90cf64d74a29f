import { expect, it } from "vitest";
import { createProgram } from "../../harness/cli/program.ts";
import { ALL_COMMANDS } from "../../harness/options/commands.ts";
import { Project } from "../support/project.ts";
import { storedFolder } from "../support/stored.ts";
import { parseLine } from "../support/typed.ts";

const NAMES = Object.keys(ALL_COMMANDS);
const commandNamed = (name) => createProgram().commands.find((each) => each.name() === name);
const examplesIn = (text) => [...text.matchAll(/^ {2}\$ (.*)/gm)].map(([, line]) => line);
const groupsIn = (text) =>
  text.split("\n\n").filter((part) => /^(?!Arguments|Usage).*:\n/.test(part));

it("--help lists each command once, in a small group with an example of one of them", () => {
  const help = new Project().ok("--help");
  const groups = groupsIn(help).filter((group) => !group.startsWith("Options"));
  const listed = groups.map((group) => group.match(/(?<=^ {2})[a-z-]+/gm));
  expect(listed.flat().sort()).toEqual([...NAMES, "help"].sort());
  for (const [at, group] of groups.entries()) {
    expect(listed[at].length).toBeLessThanOrEqual(5);
    expect(listed[at]).toContain(examplesIn(group)[0].split(" ")[1]);
  }
  examplesIn(help).forEach(parseLine);
});

it.each(NAMES)("%s --help has each flag in a group whose example uses one of them", (name) => {
  const help = commandNamed(name).helpInformation();
  for (const group of groupsIn(help)) {
    const flags = group.match(/(?<=^ {2})--[a-z-]+/gm);
    const [example = ""] = examplesIn(group);
    expect(
      example.split(" ").filter((word) => flags.includes(word)),
      group,
    ).not.toEqual([]);
  }
  expect(examplesIn(help).length).toBeGreaterThan(0);
  examplesIn(help).forEach(parseLine);
});

it.each(["seedbed run --tolerance 1%", "seedbed tune --budget soon", "seedbed debug last"])(
  "an example such as `%s` would be noticed",
  (line) => expect(() => parseLine(line)).toThrow(),
);

it("only commands that compare runs offer --scale; the others take it to choose the best run", () => {
  const silent = ["diff", "debug", "output", "source", "prune", "exclude"];
  expect(silent.filter((name) => commandNamed(name).helpInformation().includes("--scale"))).toEqual(
    [],
  );
  expect(storedFolder("format-1").ok("output", "best", "0", "--scale", "raw")).not.toBe("");
});
