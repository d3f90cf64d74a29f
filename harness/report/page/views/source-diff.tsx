import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { RunHeader } from "../../../model/run.ts";
import { changedFiles, writtenFiles } from "../../../model/run.ts";
import { changedLines } from "../../../views/changed-lines.ts";
import { Remark, TextBox } from "../parts/basics.tsx";
import { faultOf, isWaiting, useAnswers } from "../use-answers.ts";

const KINDS: Record<string, string> = { "+": "added", "-": "removed" };
const TIMEOUT_MS = 500;

/** A side without a hash does not have the file. */
function FileDiff({ name, hashes }: { name: string; hashes: (string | undefined)[] }): VNode {
  const known = hashes.filter((hash) => hash !== undefined);
  const sources = useAnswers(
    "source",
    known.map((hash) => ({ hash })),
    ({ hash }) => hash,
  );
  const [before, after] = hashes.map((hash) =>
    hash === undefined ? "" : sources[known.indexOf(hash)].value,
  );
  const lines = useMemo(
    () => (before == null || after == null ? null : changedLines(before, after, TIMEOUT_MS)),
    [before, after],
  );
  const fault = faultOf(sources);
  const other = sources.some(isWaiting)
    ? "Loading…"
    : "It is too large, lost or not text. Try `seedbed diff`.";
  const absent = fault === undefined ? other : `Cannot show it: ${fault}`;
  return (
    <div>
      <h3>{name}</h3>
      {lines === null ? (
        <Remark text={absent} />
      ) : (
        <TextBox>
          {lines.map((line, at) => (
            <div key={at} class={KINDS[line[0]]}>
              {line}
            </div>
          ))}
        </TextBox>
      )}
    </div>
  );
}

export function SourceDiff({ before, after }: { before: RunHeader; after: RunHeader }): VNode {
  const files = [before, after].map(writtenFiles);
  return (
    <>
      {changedFiles(before, after).map((name) => (
        <FileDiff key={name} name={name} hashes={files.map((own) => own[name])} />
      ))}
    </>
  );
}
