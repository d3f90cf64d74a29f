import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { BUILT_IN_PROBLEMS } from "../harness/problems/built-in.ts";
import { ROOT } from "./support/project.ts";

/** What each folder may import, beside itself. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  contracts: [],
  scorer: ["contracts"],
  generators: ["contracts", "scorer"],
  "solvers/search": ["contracts"],
  solvers: ["contracts", "scorer"],
  harness: ["contracts", "scorer", "generators", "solvers"],
};

function filesOf(folder) {
  return globSync(`${folder}/**/*.ts`, { cwd: ROOT }).map((path) => {
    const text = readFileSync(posix.join(ROOT, path), "utf8");
    const names = [
      ...text.matchAll(/(?:^import [^;]*?from|^export [^;]*?from|\bimport\()\s*"([^"]+)"/gm),
    ].map((match) => match[1]);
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

it("only the command line imports the command line, and only the queue BullMQ and Redis", () => {
  const isAllowed = (name, path) =>
    (!name.startsWith("harness/cli/") || path.startsWith("harness/cli/")) &&
    (!/^package:(bullmq|ioredis)/.test(name) || path.startsWith("harness/execution/queue/"));
  expect(offences("harness", isAllowed)).toEqual([]);
});

it("nothing in the harness names a problem but its registry", () => {
  const naming = filesOf("harness").filter(({ text }) =>
    BUILT_IN_PROBLEMS.some((name) => text.includes(name)),
  );
  expect(naming.map(({ path }) => path)).toEqual(["harness/problems/built-in.ts"]);
});
