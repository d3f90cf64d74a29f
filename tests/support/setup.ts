import fc from "fast-check";

fc.configureGlobal({ seed: 20_220_528, numRuns: 100 });
