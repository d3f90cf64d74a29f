import { expect, it } from "vitest";
import { saved } from "../../tests/support/page.ts";
import { Project } from "../../tests/support/project.ts";
import { texts, useBrowser, visit } from "../support/browser.ts";

const open = useBrowser();

it("the page sorts, finds and opens inputs by their names", async () => {
  const project = new Project({
    "seedbed.toml": `[problem]\nname = "toy"\nobjective = "max"\ninputs = "in/*.in"
[solvers.main]\ncommand = ["sh", "-c", 'read n; echo "Score = $n" >&2']`,
    "in/b10.in": "3",
    "in/b2.in": "2",
    "in/問題+1.in": "1",
  });
  project.ok("run");
  const page = await open(saved(project), "#/cases");
  const seeds = () => texts(page, "tbody tr > :first-child");
  expect(await seeds()).toEqual(["b2", "b10", "問題+1"]);
  await visit(page, "#/cases?where=b10");
  expect(await seeds()).toEqual(["b10"]);
  for (const view of ["overview", "charts", "weak"]) {
    await visit(page, `#/${view}`);
    expect(await page.innerHTML("main")).not.toContain("NaN");
  }
  await visit(page, `#/case?seed=${encodeURIComponent("問題+1")}`);
  expect(await page.textContent("main")).toMatch(/Seed 問題\+1.*OK · score 1 /);
});
