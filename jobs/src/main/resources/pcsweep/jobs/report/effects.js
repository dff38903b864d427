// What each axis does: paired effects, and shares of variance.
import {
  count,
  dimensions,
  findings,
  interval,
  percent,
  scoreMenu,
  scoreName,
  scores,
  signed,
} from "data";
import {
  chart,
  figure,
  GRAY,
  INK,
  kind,
  labelWidth,
  levelAxis,
  numberAxis,
  segments,
} from "figure";

const ROW_HEIGHT = 24;

export const effectsOn = (score) =>
  findings.effects.filter((effect) => effect.score === scoreName(score));

/** A chart with a row for each label. */
export function rows(body, labels, xAxis, series) {
  const width = labelWidth(labels, body.clientWidth / 2);
  chart(body, labels.length * ROW_HEIGHT + 60, {
    grid: { left: width + 14, right: 44, top: 8, bottom: 48 },
    xAxis,
    yAxis: levelAxis("", labels, { inverse: true }, width),
    series,
  });
}

export function effects(parent) {
  if (!findings.effects.length || !scores.present.length) return;
  for (const [title, initial] of [
    ["Paired effects", scores.y],
    ["Paired effects, second score", scores.x],
  ]) {
    const score = scoreMenu("score", initial);
    figure(parent, title, [score], (body) => {
      const shown = effectsOn(score.value());
      if (!shown.length) return "No pair of runs has this score.";
      const bars = shown.flatMap(({ interval: [, low, high] }, row) =>
        low == null ? [] : [[low, row, high, row]],
      );
      rows(
        body,
        shown.map(label),
        numberAxis(`change in ${scoreName(score.value())}`, [], { scale: false }),
        [
          segments(bars, kind(0)),
          {
            type: "scatter",
            color: kind(0),
            symbolSize: 9,
            itemStyle: { opacity: 1 },
            data: shown.map((effect, row) => ({
              value: [effect.interval[0], row],
              tip: () => facts(effect),
            })),
            markLine: {
              data: [{ xAxis: 0 }],
              symbol: "none",
              silent: true,
              label: { show: false },
              lineStyle: { color: INK },
            },
          },
        ],
      );
      const lost = shown.reduce((sum, effect) => sum + effect.lost, 0);
      return [
        "The change from an axis's first level, paired on all other axes. ",
        bars.length ? "Bars are 95% intervals over seeds. " : "An interval needs two seeds. ",
        lost && `† Divergence cost ${count(lost, "pair")}, which the effects leave out. `,
        reversals(shown),
      ];
    });
  }
}

const label = ({ axis, level, baseline, lost, reversesWith }) =>
  `${axis} ${baseline} → ${level}${lost ? " †" : ""}${reversesWith ? " ‡" : ""}`;

function reversals(shown) {
  const clauses = new Set(
    shown
      .filter(({ reversesWith }) => reversesWith)
      .map(({ axis, reversesWith }) => `${axis} reverses with ${reversesWith}`),
  );
  return (
    clauses.size &&
    `‡ The effect of ${[...clauses].join(", and that of ")}; see the view simple_effects.`
  );
}

const facts = (effect) => [
  [effect.axis, `${effect.baseline} → ${effect.level}`],
  ["effect", interval(effect.interval, signed)],
  ["from", `${count(effect.pairs, "pair")}, ${count(effect.seeds, "seed")}`],
  ["lost", count(effect.lost, "pair")],
  ...Object.entries(effect.warned).map(([word, pairs]) => [word, count(pairs, "pair")]),
  ...(effect.reversesWith ? [["reverses with", effect.reversesWith]] : []),
];

export function variance(parent) {
  if (!dimensions.length || !scores.present.length) return;
  const score = scoreMenu("score", scores.y);
  figure(parent, "Variance explained", [score], (body) => {
    const shares = Object.entries(findings.shares[score.value()]).sort((a, b) => b[1] - a[1]);
    if (!shares.length) return "This score does not vary.";
    const rest = Math.max(
      0,
      shares.reduce((left, [, share]) => left - share, 1),
    );
    rows(
      body,
      [...shares.map(([name]) => name), "the rest"],
      numberAxis(`share of the variance of ${scoreName(score.value())}`, [], {
        min: 0,
        max: 1,
        interval: 0.25,
      }),
      {
        type: "bar",
        color: kind(0),
        silent: true,
        label: {
          show: true,
          position: "right",
          color: INK,
          formatter: ({ value }) => percent(value),
        },
        data: [...shares.map(([, share]) => share), { value: rest, itemStyle: { color: GRAY } }],
      },
    );
    return "What each axis explains alone, among runs that have the score. The rest is interactions. Off a full grid, shares can overlap.";
  });
}
