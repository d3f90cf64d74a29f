import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseSeeds } from "../../harness/config/seed-spec.ts";
import { coerceParams, declareParams } from "../../harness/model/params.ts";
import { formatSeeds } from "../../harness/model/seeds.ts";
import { parseSolverSpec } from "../../harness/model/solver-spec.ts";
import { parseDuration, parseSize } from "../../harness/model/units.ts";
import { Project } from "../support/project.ts";

describe("seeds", () => {
  it("keeps their order and all 64 bits, and drops repeats", () => {
    expect(parseSeeds("9, 007,5-7,18446744073709551615")).toEqual([
      "9",
      "7",
      "5",
      "6",
      "18446744073709551615",
    ]);
  });

  it("reads back what it writes", () => {
    const seed = fc.oneof(fc.bigInt(0n, 12n), fc.bigInt(0n, 2n ** 64n - 1n)).map(String);
    fc.assert(
      fc.property(fc.uniqueArray(seed, { minLength: 1 }), (seeds) => {
        expect(parseSeeds(formatSeeds(seeds))).toEqual(seeds);
      }),
    );
  });

  it("reads a list as Windows saves it, and names the line of a fault", () => {
    const { folder } = new Project({
      "a.txt": "\uFEFF3\r\n\r\n 1 # hard\r\n",
      "b.txt": "1\n\n2x\n",
    });
    expect(parseSeeds("@a.txt", { folder })).toEqual(["3", "1"]);
    expect(() => parseSeeds("@b.txt", { folder })).toThrow(/b\.txt: line 3: .*"2x"/);
  });

  it.each([
    ["5-3", "ends before it starts"],
    ["-1", "expected a seed"],
    ["1.5", "expected a seed"],
    ["", "holds no seed"],
    ["18446744073709551616", "past the largest seed"],
    ["0-18446744073709551615", "more than 1,000,000 seeds"],
  ])("refuses %j", (spec, message) => {
    expect(() => parseSeeds(spec)).toThrow(message);
  });
});

it("reads durations and sizes, and insists on a unit", () => {
  expect(["500ms", "2.5s", "1.1 S", "2m"].map(parseDuration)).toEqual([500, 2500, 1100, 120_000]);
  expect(["256MB", "1gb", "0.5GiB"].map(parseSize)).toEqual([256, 1024, 512]);
  for (const text of ["3", "0s", "-1s", "fast", "999h"])
    expect(() => parseDuration(text)).toThrow(text);
});

it.each([
  ["beam", "beam", {}],
  ["beam:width=200, dedupe=false", "beam", { width: "200", dedupe: "false" }],
  ["C:\\my dir\\a.ts:x=1", "C:\\my dir\\a.ts", { x: "1" }],
  ["main:file=table.js", "main", { file: "table.js" }],
])("splits the solver %s", (spec, name, params) => {
  expect(parseSolverSpec(spec)).toEqual({ name, params });
});

describe("parameters", () => {
  const specs = declareParams({
    width: { type: "int", default: 5, min: 1, max: 1000 },
    mode: { type: "choice", default: "fast", choices: ["fast", "deep"] },
    rate: 0.5,
    dedupe: true,
  });

  it("take their declared types", () => {
    expect(coerceParams(specs, { width: "1e2", rate: "-.5", dedupe: "FALSE" })).toEqual({
      width: 100,
      rate: -0.5,
      dedupe: false,
    });
  });

  it.each([
    [{ widht: 1 }, 'did you mean "width"'],
    [{ constructor: 1 }, 'unknown parameter "constructor". Valid: width'],
    [{ width: "0" }, "a whole number from 1 to 1000"],
    [{ width: "1.5" }, "a whole number"],
    [{ rate: "" }, "expected a number"],
    [{ dedupe: "maybe" }, "true or false"],
    [{ mode: "depe" }, 'did you mean "deep"'],
  ])("refuse %j", (given, message) => {
    expect(() => coerceParams(specs, given)).toThrow(message);
  });

  it("must be declared soundly", () => {
    expect(() => declareParams({ a: { type: "integer", default: 1 } })).toThrow("Valid: int");
    expect(() => declareParams({ a: { type: "int", default: 0, min: 1 } })).toThrow(
      "parameter a: default",
    );
  });
});
