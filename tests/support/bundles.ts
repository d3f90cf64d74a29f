import { expect } from "vitest";

/** What `bundle --check` finds. */
export function checked(project, name, out, ...flags) {
  const { status, stdout, stderr } = project.cli(
    "bundle",
    name,
    "--out",
    out,
    "--check",
    "--json",
    ...flags,
  );
  expect(stdout, stderr).not.toBe("");
  const { check, run } = JSON.parse(stdout);
  return {
    status,
    stderr,
    run,
    ...check,
    scores: check.cases.map(({ score, verdict }) => score ?? verdict),
  };
}
