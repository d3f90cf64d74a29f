/** Reads a chart as a user does: by where its marks are, against the labels of its vertical axis. */

import { expect } from "vitest";

const numberIn = (text) => Number(/[-+]?[\d,.]+(e[-+]\d+)?/.exec(text)?.[0].replaceAll(",", ""));

/** Runs in the page. A label in a grey strip is that of a lane outside the axis. */
function measure(figure) {
  const heightOf = (element) => element.getScreenCTM().f;
  const strips = [...figure.querySelectorAll("rect")]
    .map((rect) => rect.getBoundingClientRect())
    .filter(({ width, height }) => width > 3 * height && height < 30);
  const labels = [...figure.querySelectorAll(".up text")].map((label) => ({
    text: label.textContent,
    y: heightOf(label),
    isLane: strips.some(({ top, bottom }) => heightOf(label) > top && heightOf(label) < bottom),
  }));
  const marks = ["dots", "crosses", "means"].flatMap((kind) =>
    [...figure.querySelectorAll(`.${kind} path`)].map((mark) => ({
      kind,
      title: mark.textContent,
      colour: mark.getAttribute("stroke") ?? mark.getAttribute("fill"),
      y: heightOf(mark),
    })),
  );
  return { labels, marks, isLog: /(vertical axis is|axes are) log/.test(figure.textContent) };
}

/** `expectAt` checks that a mark is drawn where a table's text says. A text with no number stands for no value. */
export async function readChart(locator) {
  await locator.locator("svg").waitFor();
  const { labels, marks, isLog } = await locator.evaluate(measure);
  const ticks = labels.filter(({ isLane }) => !isLane);
  const warp = isLog ? Math.log : Number;
  const [low, high] = [ticks[0], ticks.at(-1)].map(({ text, y }) => [warp(numberIn(text)), y]);
  const heightOf = (value) =>
    low[1] + ((warp(value) - low[0]) * (high[1] - low[1])) / (high[0] - low[0]);
  const expectAt = (mark, text) => {
    const [value, what] = [numberIn(text), `${mark.title} is ${text} in the table`];
    const lane = labels.find(({ isLane, y }) => isLane && Math.abs(y - mark.y) < 1);
    // The table's figure is rounded.
    const digits = /\.(\d+)/.exec(text)?.[1].length ?? 0;
    const rounding = Math.min(0.5 * 10 ** -digits, 0.005 * Math.abs(value) || 0.05);
    if (lane === undefined) {
      const slack = 1 + Math.abs(heightOf(value + rounding) - heightOf(value));
      return expect(Math.abs(mark.y - heightOf(value)), what).toBeLessThan(slack);
    }
    const bound = numberIn(lane.text);
    if (Number.isNaN(value)) return expect(bound, what).toBeNaN();
    const side = { "≤": -1, "≥": 1 }[lane.text[0]];
    const miss = side === undefined ? Math.abs(value - bound) : side * (bound - value);
    expect(miss, what).toBeLessThanOrEqual(rounding + 0.05);
    expect(Math.sign(mark.y - low[1]), what).toBe(Math.sign(numberIn(ticks[0].text) - value));
  };
  return { marks, expectAt };
}

/** The texts of a table's body, without what is in small print. */
export const readTable = (locator) =>
  locator
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.cells].map((cell) =>
          cell.textContent.replace(cell.querySelector("small")?.textContent ?? "", ""),
        ),
      ),
    );
