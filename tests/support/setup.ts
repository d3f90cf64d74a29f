import { join } from "node:path";
import fc from "fast-check";
import { inject } from "vitest";

fc.configureGlobal({ seed: 20_220_528, numRuns: 100 });

// Tests that call the library do not wait for each other's cores.
process.env.SEEDBED_TURNS_FOLDER = join(inject("sharedFolder"), `turns-${process.pid}`);
// seedbed's helpers in C are compiled once for all tests.
process.env.SEEDBED_HELPERS_FOLDER = inject("sharedFolder");
