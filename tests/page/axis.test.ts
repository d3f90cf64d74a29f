import fc from "fast-check";
import { expect, it } from "vitest";
import { layOutAxis, widthOf } from "../../harness/report/page/chart/axis.ts";

const axisOf = (values, options = {}, pixels = 220, isVertical = true) =>
  layOutAxis(values, { title: "", ...options }, pixels, isVertical);
const labels = (...args) => axisOf(...args).ticks.map(({ text }) => text);

it("has labels that are true, differ and do not overlap, for values of any size", () => {
  const cluster = fc
    .tuple(
      fc.integer({ min: -12, max: 17 }),
      fc.integer({ min: 0, max: 11 }),
      fc.constantFrom(-1, 0, 1),
      fc.array(fc.integer({ min: -999, max: 999 }), { minLength: 1, maxLength: 40 }),
    )
    .map(([power, closeness, sign, offsets]) =>
      offsets.map((offset) => 10 ** power * (sign + offset * 10 ** -closeness)),
    );
  const spread = fc.array(
    fc.integer({ min: -30, max: 120 }).map((tenths) => 10 ** (tenths / 10)),
    { minLength: 1 },
  );
  const property = fc.property(
    fc.oneof(cluster, spread),
    fc.integer({ min: 150, max: 1100 }),
    (values, pixels) => {
      const { domain, isLog, ticks } = axisOf(values, {}, pixels, false);
      const [from, to] = isLog ? domain.map(Math.log) : domain;
      const place = (value) => (pixels * ((isLog ? Math.log(value) : value) - from)) / (to - from);
      expect(ticks.length).toBeGreaterThan(0);
      ticks.forEach(({ value, text }, at) => {
        expect(Math.abs(place(Number(text.replaceAll(",", ""))) - place(value))).toBeLessThan(1);
        expect(Math.abs(place(value) - pixels / 2)).toBeLessThan(pixels / 2 + 1);
        if (at > 0)
          expect(place(value) - place(ticks[at - 1].value)).toBeGreaterThan(widthOf(ticks));
      });
    },
  );
  fc.assert(property, { seed: 15, numRuns: 300 });
});

it("writes numbers as people do", () => {
  expect(labels([1_000_000_100, 1_000_000_400], {}, 150)).toEqual([
    "1,000,000,100",
    "1,000,000,200",
    "1,000,000,300",
    "1,000,000,400",
  ]);
  expect(labels([142_611])).toContain("142,500");
  expect(labels([0.1, 10], { isLog: true })).toEqual(["0.1", "0.3", "1", "3", "10"]);
  expect(labels([-0.01, 0.02], { isShare: true })).toContain("-1%");
  expect(labels([5, 6, 7])).toEqual(["5", "6", "7"]);
});

it("is not flattened by an outlier, and does not start at zero", () => {
  const usual = Array.from({ length: 30 }, (_, at) => 1000 + at);
  expect(axisOf([0, ...usual, 1e9]).domain).toEqual([1000, 1029]);
  expect(axisOf(usual, { include: [2000] }).domain).toEqual([1000, 2000]);
});

it("numbers names that do not fit", () => {
  const names = ["a very long name", "another long name", "the third long name"];
  expect(labels([], { names }, 900, false)).toEqual(names);
  expect(axisOf([], { names }, 200, false)).toMatchObject({
    key: expect.stringContaining("2: another"),
    ticks: [{ text: "1" }, { text: "2" }, { text: "3" }],
  });
});
