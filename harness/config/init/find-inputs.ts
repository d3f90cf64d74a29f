/** Finds folders of ready inputs. */

import { posix } from "node:path";
import type { SourceFolder } from "../../programs/languages/source-folder.ts";
import { groupBy } from "../../statistics/scores.ts";

export interface ReadyInputs {
  /** As the config writes it, such as `tools/in/{seed:04}.txt` or `data/*.in`. */
  template: string;
  files: string[];
  /** Whether it is the `in/` of the tools or of the top folder. */
  isUsual: boolean;
  /** Whether neither its folder's name nor its files' names say that these are inputs. */
  isDoubtful: boolean;
}

const ENDING = /(\.in)?\.(txt|in)$/;
const NUMBERED = /^(\D*)(\d+)(\D*)$/;
const FOR_INPUTS = /(^|[\W_])(in(put)?s?|(test_?)?(cases?|data(sets?)?)|tests?)([\W_\d]|[A-Z]\b|$)/;
const FOR_OTHERS =
  /out(put)?s?(?![a-z])|(?<![a-z])(ans|err|log|res|sol|score|vis|best|readme|seeds)/i;

/** The templates for the files of one folder that have one ending. */
function templatesOf(files: readonly string[]): Map<string, string[]> {
  const home = posix.dirname(files[0]);
  const partsOf = (file: string): string[] => NUMBERED.exec(posix.basename(file))?.slice(1) ?? [];
  const inputs = files.filter(
    (file) => file.endsWith(".in") || !FOR_OTHERS.test(posix.basename(file)),
  );
  const numbered = inputs.filter((file) => partsOf(file).length > 0);
  const width = numbered
    .map((file) => partsOf(file)[1])
    .find((digits) => /^0\d/.test(digits))?.length;
  const seed = width === undefined ? "{seed}" : `{seed:0${width}}`;
  const groups = groupBy(numbered, (file) =>
    posix.join(home, partsOf(file).with(1, seed).join("")),
  );
  const ending = ENDING.exec(files[0])?.[0] ?? "";
  // A stray file does not make a numbered set one with names.
  const isNumbered = [...groups].some(
    ([template, own]) =>
      own.length === files.length ||
      (template === posix.join(home, seed + ending) && 2 * own.length >= files.length),
  );
  const mayHaveNames =
    inputs.length === files.length && (ending !== ".txt" || FOR_INPUTS.test(posix.basename(home)));
  return !isNumbered && mayHaveNames ? new Map([[posix.join(home, `*${ending}`), inputs]]) : groups;
}

/** The likeliest first. `homes` are the folders of the tools. */
export function findInputs(folder: SourceFolder, homes: readonly string[]): ReadyInputs[] {
  const usual = [...homes, "tools", "."].map((home) => posix.join(home, "in"));
  const placeOf = ({ template, isDoubtful }: ReadyInputs): number => {
    const home = posix.dirname(template);
    return usual.includes(home)
      ? usual.indexOf(home)
      : usual.length + Number(posix.basename(home) !== "in") + Number(isDoubtful);
  };
  const files = folder
    .matching(ENDING)
    .filter((file) => !/\.(h|hpp|cmake|pc)\.in$|(Makefile|MANIFEST|requirements)\.in$/.test(file));
  return [...groupBy(files, (file) => `${posix.dirname(file)}/${ENDING.exec(file)?.[0]}`).values()]
    .flatMap((own) => [...templatesOf(own)])
    .map(([template, own]) => ({
      template,
      files: own,
      isUsual: usual.includes(posix.dirname(template)),
      isDoubtful: !template
        .split("/")
        .slice(-2)
        .some((name) => FOR_INPUTS.test(name)),
    }))
    .filter(({ template, files: own, isDoubtful }) => {
      const isOther =
        !template.endsWith(".in") && FOR_OTHERS.test(posix.basename(posix.dirname(template)));
      return !isOther && !(isDoubtful && (own.length < 2 || FOR_OTHERS.test(template)));
    })
    .sort((a, b) => placeOf(a) - placeOf(b) || b.files.length - a.files.length);
}
