import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { ROOT } from "../support/project.ts";

const read = (name) => readFileSync(join(ROOT, name), "utf8");

it("every link in the manual leads somewhere", () => {
  const links = globSync(["README.md", "docs/*.md"], { cwd: ROOT }).flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
      posix.join(page, "..", target),
    ),
  );
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter((path) => globSync(path, { cwd: ROOT }).length === 0)).toEqual([]);
});
