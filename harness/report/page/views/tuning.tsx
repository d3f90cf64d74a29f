import type { VNode } from "preact";
import type { ParamValue } from "../../../../contracts/index.ts";
import { formatParams } from "../../../model/solver-spec.ts";
import type { TuningData } from "../../data.ts";
import { Chart } from "../chart/chart.tsx";
import type { Dot } from "../chart/draw.ts";
import { Remark, Remarks, Sentence, TextBox } from "../parts/basics.tsx";
import { Table } from "../parts/table.tsx";

const COLOURS = {
  winner: "var(--accent)",
  defaults: "var(--text)",
  other: "var(--quiet)",
  failure: "var(--bad)",
};

const isShare = ({ scale }: Pick<TuningData, "scale">): boolean =>
  scale === "relative" || scale === "rank";

function Candidates({ tuning }: { tuning: TuningData }): VNode {
  const dots = tuning.candidates.map(
    ({ setting, gain, role }, at): Dot => ({
      x: at + 1,
      y: gain,
      colour: COLOURS[role ?? (gain === null ? "failure" : "other")],
      isLarge: role !== null,
      isHollow: role === "defaults",
      title: role === null ? setting : `${setting} (${role})`,
    }),
  );
  return (
    <Chart
      x={{ title: "settings, in the order in which they were tried", isLog: false }}
      y={{
        title: `gain over the defaults, ${tuning.scale} scale`,
        isShare: isShare(tuning),
        noValue: "dropped",
        include: dots.flatMap(({ y, isLarge }) => (isLarge && y !== null ? y : [])),
      }}
      dots={dots}
      rules={[0]}
      note={`A ring is the defaults${tuning.winner ? ", and a large dot the winner" : ""}. The others ran on only a few seeds, so some are high by luck.`}
    />
  );
}

/** How far each value of one parameter is below the best. */
function Effect({
  tuning,
  effect,
}: {
  tuning: TuningData;
  effect: TuningData["effects"][number];
}): VNode {
  const { name, best, good, curve, isChoice, isLog, caption } = effect;
  const placeOf = (value: ParamValue): number =>
    isChoice ? curve.findIndex((point) => point.value === value) : Number(value);
  const points = curve.map(({ value, loss, fails }) => ({
    x: placeOf(value),
    y: fails ? null : -loss,
    title: `${name}=${value}`,
  }));
  const sound = points.flatMap(({ x, y }) => (y === null ? [] : [[x, y] as const]));
  const usual = placeOf(tuning.defaults[name]);
  const [low, high] = [points[0].x, points[points.length - 1].x];
  const nearest = points.reduce((a, b) => (Math.abs(b.x - usual) < Math.abs(a.x - usual) ? b : a));
  const dots: Dot[] = [
    ...points
      .filter(({ y }) => isChoice || y === null)
      .map((point) => ({ ...point, colour: point.y === null ? COLOURS.failure : COLOURS.other })),
    { x: placeOf(best), y: 0, colour: COLOURS.winner, isLarge: true, title: `best: ${best}` },
    ...(usual >= low && usual <= high
      ? [
          {
            x: usual,
            y: nearest.y,
            colour: COLOURS.defaults,
            isLarge: true,
            isHollow: true,
            title: `default: ${tuning.defaults[name]}`,
          },
        ]
      : []),
  ];
  // One axis for all, so that a parameter which does not matter looks flat.
  const floor = -Math.max(...tuning.effects.flatMap((each) => each.curve.map(({ loss }) => loss)));
  return (
    <Chart
      x={{
        title: name,
        isLog,
        names: isChoice ? curve.map(({ value }) => String(value)) : undefined,
        include: [low, high],
      }}
      y={{
        title: `estimate against the best, ${effect.scale} scale`,
        isShare: isShare(effect),
        include: [floor, 0],
      }}
      dots={dots}
      lines={isChoice ? [] : [{ points: sound, colour: COLOURS.other }]}
      band={isChoice ? undefined : [Number(good[0]), Number(good[good.length - 1])]}
      height={200}
      note={caption}
    />
  );
}

export function Tuning({ tuning, id }: { tuning: TuningData; id: string }): VNode {
  const { winner, sentence, lines, leaders, effects, splitCode } = tuning;
  const rows = leaders.map(([run, setting, seeds, gain, interval]) => ({
    key: run,
    cells: [setting, gain, interval, seeds, run],
  }));
  return (
    <>
      <Sentence kind={winner ? "better" : ""} text={sentence} />
      {winner && (
        <Remark
          text={`It is ${formatParams(winner)}. To write it in: \`seedbed resume ${id} --apply\``}
        />
      )}
      <Remarks lines={lines} />
      {splitCode !== null && <TextBox>{splitCode}</TextBox>}
      <Table head={["setting", "gain", "95% interval", "seeds", "id"]} rows={rows} />
      <Candidates tuning={tuning} />
      {effects.length > 0 && (
        <>
          <h3>What matters</h3>
          <Remark text="The large dot is the best value, and the ring is the default. The values in the grey band are as good as the best." />
          <div class="columns">
            {effects.map((effect) => (
              <Effect key={effect.name} tuning={tuning} effect={effect} />
            ))}
          </div>
        </>
      )}
    </>
  );
}
