/** Every link in the Markdown files, and every page that the code names, exists. */
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { ROOT } from "../support/project.ts";

const read = (name) => readFileSync(join(ROOT, name), "utf8");
const find = (...patterns) => globSync(patterns, { cwd: ROOT });
const withoutCodeBlocks = (page) => read(page).replace(/^```.*?^```/gms, "");

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page) {
  return [...withoutCodeBlocks(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function isBroken({ path, anchor }) {
  if (!existsSync(join(ROOT, path))) return true;
  return anchor !== undefined && !anchorsOf(path).includes(decodeURIComponent(anchor));
}

it("every link in the manual leads to a file, and to a heading if it names one", () => {
  const pages = find("*.md", "docs/*.md", "{examples,results,tests/data}/README.md");
  const links = pages.flatMap((from) =>
    [...withoutCodeBlocks(from).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(
      ([, target, anchor]) => ({
        from,
        path: target ? posix.join(from, "..", target) : from,
        anchor,
      }),
    ),
  );
  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(20);
  expect(links.filter(isBroken)).toEqual([]);
});

it("every page that a message or a comment names exists", () => {
  const named = find("{harness,solvers,contracts,configs,bench}/**").flatMap((from) =>
    [...read(from).matchAll(/\b(docs\/[\w-]+\.md)(?:#([\w-]+))?/g)].map(([, path, anchor]) => ({
      from,
      path,
      anchor,
    })),
  );
  expect(named.length).toBeGreaterThan(5);
  expect(named.filter(isBroken)).toEqual([]);
});
