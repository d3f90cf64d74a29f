import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { Project, ROOT } from "../tests/support/project.ts";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });

const SOURCES = {
  "npm pack": ({ folder }) =>
    join(
      folder,
      run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1),
    ),
  "a git URL": () => `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`,
};

const PROGRAM = `import { run, type Run, summarise } from "seedbed";
import { createRandom } from "seedbed/search";
const runs: Run[] = await run({ solvers: ["noop"], seeds: "0" });
console.log(summarise(runs[0]).total, typeof createRandom(1).next());`;

it.each(Object.entries(SOURCES))(
  "installed from %s, seedbed runs in an empty folder",
  (_name, source) => {
    const project = new Project({ "package.json": '{ "type": "module" }', "use.ts": PROGRAM });
    run(project.folder, "npm", "install", source(new Project()));
    const seedbed = (...args) => run(project.folder, "npx", "--no", "seedbed", ...args);

    const { runs } = JSON.parse(
      seedbed("run", "--seeds", "0-1", "--steps", "2000", "--json", "--strict"),
    );
    expect(runs.map(({ solver }) => solver)).toEqual(["hill-climb", "beam", "annealing"]);
    expect(seedbed("source", "last", "--out", "back")).toContain("solvers/search/annealing.ts");

    const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
    run(
      project.folder,
      join(ROOT, "node_modules/.bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      ...types,
      "use.ts",
    );
    expect(run(project.folder, "node", "use.js")).toBe("71429 number\n");
  },
);
