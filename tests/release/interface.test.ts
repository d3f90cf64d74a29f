import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { createProgram } from "../../harness/cli/program.ts";
import { ROOT } from "../support/project.ts";
import { storedFolder } from "../support/stored.ts";

const read = (name) => readFileSync(join(ROOT, "tests/data/release-1", name), "utf8");
const [NUMBER, TEXT] = [expect.any(Number), expect.any(String)];
const pinned = (name) => Object.entries(JSON.parse(read(name)));

it.each(pinned("flags.json"))("%s keeps its flags", (name, flags) => {
  const { options } = createProgram().commands.find((command) => command.name() === name);
  expect(options.map((option) => option.flags.replace(/<.*>/, "<>"))).toEqual(
    expect.arrayContaining(flags),
  );
});

describe("for a folder with every kind of run", () => {
  const project = storedFolder("format-1-all", afterAll);

  it.each(pinned("json.json"))("%s --json prints all that it printed", (command, document) => {
    // Ranks and "the run before" follow corrected rules, so only their form is held.
    for (const run of document.runs ?? []) {
      if (run.place === null) delete run.place;
      else if (run.place)
        run.place = { rank: NUMBER, of: NUMBER, value: NUMBER, seeds: NUMBER, scale: TEXT };
      if (run.previous) run.previous = { run: TEXT, shared: NUMBER, better: NUMBER, worse: NUMBER };
    }
    // A candidate's gain is an estimate, by today's model.
    for (const candidate of document.tuning?.candidates ?? []) delete candidate.gain;
    // That release compared raw scores if no scale was set.
    const flags = /^compare|cjx5q5/.test(command) ? ["--scale", "raw"] : [];
    expect(project.json(...command.split(" "), ...flags)).toMatchObject(document);
  });

  it.each(pinned("csv.json"))("%s --csv keeps its columns in their places", (command, head) => {
    const [first] = project.ok(...command.split(" "), "--csv").split("\n");
    expect(first.slice(0, head.length)).toBe(head);
  });
});
