/** Adds up Vitest's JSON reports. A test that was skipped counts as failed. */
import { existsSync, readFileSync } from "node:fs";

/** A suite that wrote no report, and a file that did not load, each count as one failure. */
function resultsIn(path) {
  if (!existsSync(path)) return [{ name: path, status: "missing" }];
  return JSON.parse(readFileSync(path, "utf8")).testResults.flatMap((file) => {
    const tests = file.assertionResults.map(({ fullName, status }) => ({
      name: `${file.name}: ${fullName}`,
      status,
    }));
    const isBroken = file.status === "failed" && tests.every(({ status }) => status === "passed");
    return isBroken ? [...tests, file] : tests;
  });
}

const results = process.argv.slice(2).flatMap(resultsIn);
const failures = results.filter(({ status }) => status !== "passed");
for (const { name, status } of failures) console.log(`${status}: ${name}`);
console.log(`${results.length - failures.length} passed, ${failures.length} failed`);
if (failures.length > 0) process.exitCode = 1;
