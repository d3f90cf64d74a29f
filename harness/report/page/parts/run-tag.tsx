import type { VNode } from "preact";
import { formatFailures } from "../../../views/format.ts";
import type { Catalogue, RunEntry } from "../../data.ts";
import { colourOf, scoreOf, timeOf } from "../names.ts";
import type { Page } from "../page.ts";
import type { Option } from "./basics.tsx";
import { Choice } from "./basics.tsx";

/** A list of runs has this many of the newest, and those that are in use. History leads to the others. */
const LISTED_RUNS = 40;

function marksOf(entry: RunEntry, { usualLimit }: Catalogue): string[] {
  const { marks, limit, mean, failures } = entry;
  return [
    ...marks,
    ...(limit === usualLimit ? [] : [`other limit: ${limit}`]),
    ...(mean === null ? [] : formatFailures(failures)),
  ];
}

function rolesOf({ id, isWinner }: RunEntry, { address, query, catalogue }: Page): string[] {
  return [
    id === query.base && address.view !== "history" && "baseline",
    id === catalogue.best && "best",
    isWinner && "tuned",
  ].filter((role) => role !== false);
}

/** A run's colour, number, note, time and score, and whatever sets it apart. */
export function RunTag({ page, entry }: { page: Page; entry: RunEntry }): VNode {
  return (
    <span class="tag">
      <span class="dot" style={{ background: colourOf(entry) }} />
      <span>
        <span class="title">
          <b>{entry.shortName}</b> {page.titleOf(entry)}
        </span>
        <span class="facts">
          <span>{timeOf(entry)}</span> <span>{scoreOf(entry)}</span>{" "}
          {rolesOf(entry, page).map((role) => (
            <span key={role} class="role">
              {role}
            </span>
          ))}
          {marksOf(entry, page.catalogue).map((mark) => (
            <span key={mark} class="mark">
              {mark}
            </span>
          ))}
        </span>
      </span>
    </span>
  );
}

/** Newest first. */
export function listedRuns(page: Page, used: readonly (string | undefined)[]): RunEntry[] {
  const { runs, best } = page.catalogue;
  const own = runs.filter(
    ({ id }, at) => at >= runs.length - LISTED_RUNS || id === best || used.includes(id),
  );
  const ofStudies = used
    .flatMap((id) => page.entry(id) ?? [])
    .filter((entry) => !own.includes(entry));
  return [...own.reverse(), ...new Set(ofStudies)];
}

interface RunChoiceProps {
  page: Page;
  label: string;
  value: string | undefined;
  choose: string | ((id: string) => void);
  /** By default, those of `listedRuns`. */
  runs?: readonly RunEntry[];
}

/** The number and the name come first, because a narrow list cuts the end. */
export function RunChoice({
  page,
  label,
  value = "",
  choose,
  runs = listedRuns(page, [value]),
}: RunChoiceProps): VNode {
  const options = runs.map(
    (entry): Option => [
      entry.id,
      [
        `${entry.shortName} ${page.titleOf(entry)}`,
        ...rolesOf(entry, page),
        scoreOf(entry),
        timeOf(entry),
        ...marksOf(entry, page.catalogue),
      ].join(" · "),
    ],
  );
  const unknown: Option[] = runs.some(({ id }) => id === value) ? [] : [[value, "choose a run"]];
  return <Choice label={label} options={[...unknown, ...options]} value={value} choose={choose} />;
}

/** Chooses the run that is held against the baseline, if there are several. */
export function FocusChoice({ page, label }: { page: Page; label: string }): VNode | null {
  const others = page.runs.slice(1).map(({ entry }) => entry);
  return others.length < 2 ? null : (
    <RunChoice page={page} label={label} value={page.chosenId} choose="run" runs={others} />
  );
}
