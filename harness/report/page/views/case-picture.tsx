import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CaseRecord } from "../../../model/case.ts";
import { connection } from "../connection.ts";
import type { ShownRun } from "../page.ts";
import { Notice, Remark } from "../parts/basics.tsx";
import { useAnswer } from "../use-answers.ts";
import { FittedFrame } from "./fitted-frame.tsx";

const SLOW_SECONDS = 5;

function Waiting(): VNode {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = performance.now();
    const timer = setInterval(
      () => setSeconds(Math.round((performance.now() - start) / 1000)),
      1000,
    );
    return () => clearInterval(timer);
  }, []);
  return seconds < SLOW_SECONDS ? (
    <Remark text="The visualiser is drawing the picture…" />
  ) : (
    <Notice text={`The visualiser has not ended after ${seconds} s. It is slow, or it hangs.`} />
  );
}

/** The visualiser runs again only when the case itself has changed, or the user asks. */
export function CasePicture({ run, record }: { run: ShownRun; record: CaseRecord }): VNode {
  const [tries, setTries] = useState(0);
  const { value, fault, request } = useAnswer(
    "picture",
    { run: run.header.id, seed: record.seed },
    JSON.stringify([record, tries]),
  );
  if (value?.html !== undefined)
    return (
      <FittedFrame
        source={{ srcdoc: value.html }}
        name={`${run.header.label}, seed ${record.seed}`}
      />
    );
  if (request || (value ?? fault) === undefined) return <Waiting />;
  if (value === undefined) return <Remark text={`No picture: ${fault}`} />;
  return (
    <div class="stack">
      {value.fault === undefined ? (
        <Remark text="No picture, because the config names no visualiser (`vis`)." />
      ) : (
        <Notice text={`No picture: ${value.fault}`} />
      )}
      {connection.savedAt === undefined && (
        <button type="button" onClick={() => setTries(tries + 1)}>
          Try again
        </button>
      )}
    </div>
  );
}
