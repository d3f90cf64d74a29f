import { expect } from "vitest";

/** The first fault that `debug` finds in a case of the last run. */
export const firstFault = (project, seed, ...flags) => {
  const { faults, log } = project.json("debug", "last", seed, ...flags);
  expect(faults, log).not.toEqual([]);
  const [{ cause, places, stackOverflow }] = faults;
  return { cause, place: places[0] && `${places[0].file}:${places[0].line}`, stackOverflow };
};
