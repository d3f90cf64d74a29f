#!/usr/bin/env node
import { causeOf, codeOf } from "../model/errors.ts";
import { EXIT } from "./exit-codes.ts";
import { reportingErrors } from "./failure.ts";
import { outliveTerminal } from "./hang-up.ts";
import { createProgram } from "./program.ts";

// A reader that stops early, such as `head`, is not an error. A closed stderr must not end a run.
process.stdout.on("error", (error) => {
  if (codeOf(error) === "EPIPE") process.exit();
  process.stderr.write(`error: cannot write to stdout: ${causeOf(error)}\n`);
  process.exit(EXIT.fault);
});
process.stderr.on("error", () => {});

outliveTerminal();

await reportingErrors(createProgram());
