import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { Project, ROOT } from "../../tests/support/project.ts";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });

/** Packing builds dist/ again, which other tests are using. So it is done in a clone. */
function packed({ folder }) {
  run(folder, "git", "clone", "--quiet", ROOT, "clone");
  symlinkSync(join(ROOT, "node_modules"), join(folder, "clone/node_modules"));
  const printed = run(
    join(folder, "clone"),
    "npm",
    "pack",
    "--silent",
    "--pack-destination",
    folder,
  );
  return join(folder, printed.trim().split("\n").at(-1));
}

const SOURCES = {
  "npm pack": packed,
  "a git URL": () => `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`,
};

const GLOBAL_SOURCES = {
  "a fresh clone, by the README's command": (folder) => {
    const clone = join(folder, "clone");
    run(folder, "git", "clone", "--quiet", ROOT, clone);
    const [command] = /^npm install --global \S+/m.exec(
      readFileSync(join(ROOT, "README.md"), "utf8"),
    );
    return [clone, command];
  },
  "a git URL": (folder) => [folder, `npm install --global ${SOURCES["a git URL"]()}`],
};

it.each(Object.entries(GLOBAL_SOURCES))(
  "installed globally from %s, seedbed runs a C++ folder",
  (_name, source) => {
    const place = mkdtempSync(join(tmpdir(), "seedbed-global-"));
    onTestFinished(() => rmSync(place, { recursive: true, force: true }));
    const env = {
      ...process.env,
      npm_config_prefix: place,
      PATH: `${join(place, "bin")}:${process.env.PATH}`,
    };
    const [cwd, install] = source(place);
    execSync(install, { cwd, env, stdio: "pipe" });

    const project = new Project({
      "tools/in/0000.txt": "21\n",
      "main.cpp":
        '#include <iostream>\nint main() { int n; std::cin >> n; std::cerr << "Score = " << 2 * n << "\\n"; }',
    });
    const shell = (command) =>
      execSync(command, { cwd: project.folder, env, encoding: "utf8", stdio: "pipe" });
    expect(shell("command -v seedbed").trim()).toBe(join(place, "bin/seedbed"));
    shell("seedbed init --objective max");
    expect(JSON.parse(shell("seedbed run --json")).runs[0].cases[0].score).toBe(42);
    expect(
      JSON.parse(shell("seedbed run noop --problem sliding-tree --seeds 0 --json")).runs[0].cases[0]
        .verdict,
    ).toBe("OK");
  },
);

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
