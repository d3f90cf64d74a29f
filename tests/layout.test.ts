import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { COMMANDS, STEPS } from "../harness/options/commands.ts";
import { BUILT_IN_PROBLEMS } from "../harness/problems/built-in.ts";
import { ROOT } from "./support/project.ts";

/** Static, dynamic, type-only and bare imports, and re-exports. */
const IMPORT = /(?:^(?:import|export) [^;]*?from|^import|\bimport\()\s*"([^"]+)"/gm;

/** What each folder may import, beside itself. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  contracts: [],
  scorer: ["contracts"],
  generators: ["contracts", "scorer"],
  "solvers/search": ["contracts"],
  solvers: ["contracts", "scorer"],
  harness: ["contracts", "scorer", "generators", "solvers"],
};

/** A folder of `harness/` imports only from rows below its own. */
const LAYERS = [
  ["cli"],
  ["index.ts"],
  ["operations"],
  ["report"],
  ["workspace"],
  ["views", "config"],
  ["options"],
  ["execution", "tuning"],
  ["problems"],
  ["programs"],
  ["store", "statistics"],
  ["system"],
  ["model"],
];

function filesOf(folder) {
  return globSync(`${folder}/**/*.{ts,tsx}`, { cwd: ROOT }).map((path) => {
    const text = readFileSync(posix.join(ROOT, path), "utf8");
    const names = [...text.matchAll(IMPORT)].map((match) => match[1]);
    return {
      path,
      text,
      imports: names.map((name) =>
        name.startsWith(".") ? posix.join(path, "..", name) : `package:${name}`,
      ),
    };
  });
}

const offences = (folder, isAllowed) =>
  filesOf(folder).flatMap(({ path, imports }) =>
    imports.filter((name) => !isAllowed(name, path)).map((name) => `${path} imports ${name}`),
  );

it.each(Object.entries(MAY_IMPORT))("%s imports only %j", (folder, allowed) => {
  expect(filesOf(folder).length).toBeGreaterThan(0);
  const isAllowed = (name) =>
    name.startsWith("package:") ||
    [folder, ...allowed].some((other) => name.startsWith(`${other}/`));
  expect(offences(folder, isAllowed)).toEqual([]);
});

it("scorers and solvers use nothing of Node, so they run in a page and on any judge", () => {
  expect(
    ["contracts", "scorer", "solvers"].flatMap((folder) =>
      offences(folder, (name) => !name.startsWith("package:node:")),
    ),
  ).toEqual([]);
});

const partOf = (path) => path.split("/")[1];
const rowOf = (path) => LAYERS.findIndex((row) => row.includes(partOf(path)));

it("each part of the harness has a layer, and imports only from lower layers", () => {
  expect(filesOf("harness").filter(({ path }) => rowOf(path) < 0)).toEqual([]);
  const isAllowed = (name, path) =>
    !name.startsWith("harness/") || partOf(name) === partOf(path) || rowOf(name) > rowOf(path);
  expect(offences("harness", isAllowed)).toEqual([]);
});

it("no file imports itself by way of others", () => {
  const graph = new Map(
    Object.keys(MAY_IMPORT)
      .flatMap(filesOf)
      .map(({ path, imports }) => [path, imports]),
  );
  const done = new Set();
  const cycles = [];
  const visit = (path, trail) => {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(" → "));
    else if (!done.has(path))
      for (const next of graph.get(path) ?? []) visit(next, [...trail, path]);
    done.add(path);
  };
  for (const path of graph.keys()) visit(path, []);
  expect(cycles).toEqual([]);
});

it("every dynamic import names its file, so that the checks above can see it", () => {
  const computed = filesOf("harness").filter(({ text }) => /\bimport\((?!\s*")/.test(text));
  // The thread's worker loads the job that a higher layer names.
  expect(computed.map(({ path }) => path)).toEqual(["harness/system/threads/worker.ts"]);
});

it("only the queue imports BullMQ and Redis", () => {
  const isAllowed = (name, path) =>
    !/^package:(bullmq|ioredis)/.test(name) || path.startsWith("harness/execution/queue/");
  expect(offences("harness", isAllowed)).toEqual([]);
});

it("the command line calls operations, and never the store or the executors", () => {
  const isAllowed = (name) => !/^harness\/(store|execution|problems|programs|config)\//.test(name);
  expect(offences("harness/cli", isAllowed)).toEqual([]);
});

it("views show what they are given, and know nothing of languages or builds", () => {
  expect(offences("harness/views", (name) => !name.startsWith("harness/programs/"))).toEqual([]);
});

it("operations/ has one file or folder for each command, and nothing else", () => {
  const names = readdirSync(posix.join(ROOT, "harness/operations"));
  expect(names.map((name) => name.replace(".ts", "")).sort()).toEqual(
    Object.keys({ ...COMMANDS, ...STEPS }).sort(),
  );
});

it("nothing outside store/ knows of an earlier format", () => {
  const others = filesOf("harness").filter(({ path }) => !path.startsWith("harness/store/"));
  const knowing = others.filter(({ text }) => /format[ -]?\d|first release/i.test(text));
  expect(knowing.map(({ path }) => path)).toEqual([]);
});

it("nothing that runs or stores cases knows of pahcer", () => {
  const below = filesOf("harness").filter(({ path }) => rowOf(path) > rowOf("harness/options"));
  expect(below.filter(({ text }) => /pahcer/i.test(text)).map(({ path }) => path)).toEqual([]);
});

it("nothing in the harness names a problem but its registry", () => {
  const naming = filesOf("harness").filter(({ text }) =>
    BUILT_IN_PROBLEMS.some((name) => text.includes(name)),
  );
  expect(naming.map(({ path }) => path)).toEqual(["harness/problems/built-in.ts"]);
});
