// What each axis does: paired effects, interactions, and shares of variance.
import { change, ranked } from "data/causes";
import {
  clearAmong,
  interactions,
  isApart,
  othersThan,
  reversal,
  simpleEffects,
  strongest,
} from "data/contrasts";
import { axes, dimensions, halved } from "data/dimensions";
import { headlines, scores } from "data/findings";
import { distinct, evenly, groups, known, sum } from "data/lists";
import { everything } from "data/view";
import { count, interval, levelText, listed, signed, symbol, WARNINGS } from "data/words";
import { numberAxis, rows, segments, shareBars, span } from "figures/chart";
import { kind } from "figures/key";
import { menu, scoreMenu } from "figures/menus";
import { GRAY, INK } from "figures/svg";

const MOST_LEVELS = 12;

/** Of a long axis, only some levels. */
const thinned = (all) =>
  groups(all, ({ axis }) => axis).flatMap((each) => evenly(each, MOST_LEVELS));

/** The phrases of a row's label. */
const labelOf = ({ axis, baseline, level, lost }, mark = "") => [
  axis.title,
  `${levelText(baseline)} → ${levelText(level)}${lost ? " †" : ""}${mark}`,
];

const facts = (effect) => [
  ["effect", interval(effect, signed)],
  ["from", `${count(effect.used, "pair")}, ${count(effect.n, "seed")}`],
  ...(effect.lost ? [["lost to divergence", count(effect.lost, "pair")]] : []),
  ...effect.warned.map(([word, pairs]) => [`a run ${WARNINGS[word]}`, count(pairs, "pair")]),
];

/** A row for each effect, with its interval. */
function forest({ width }, score, shown, labels) {
  const bars = shown.flatMap(({ low, high }, row) => (low == null ? [] : [[low, row, high, row]]));
  const reach = known([0, ...shown.flatMap(({ mean, low, high }) => [mean, low, high])]);
  const lost = sum(shown.map((effect) => effect.lost));
  const dots = {
    type: "scatter",
    color: kind(0),
    symbolSize: 9,
    clip: false,
    itemStyle: { opacity: 1 },
    data: shown.flatMap((effect, row) =>
      effect.used
        ? [
            {
              value: [effect.mean, row],
              tip: () => [[labels[row].join(" "), ""], ...facts(effect)],
            },
          ]
        : [],
    ),
    markLine: {
      data: [{ xAxis: 0 }],
      symbol: "none",
      silent: true,
      label: { show: false },
      lineStyle: { color: INK },
    },
  };
  return {
    ...rows(
      width,
      labels,
      numberAxis(`change in ${score.title}`, span(reach, { room: width / 2 - 30 })),
      [segments(bars, kind(0)), dots],
    ),
    caption: [
      bars.length ? "Bars are 95% intervals over seeds." : "An interval needs two seeds.",
      lost && `† Divergence cost ${count(lost, "pair")}, which the effects leave out.`,
      halved && "Only the runs that halving trained in full are paired.",
    ],
  };
}

const pairedEffects = (id, title, initial) =>
  axes.length &&
  initial && {
    id,
    title,
    menus: [scoreMenu(initial)],
    draw({ score }, scene) {
      const shown = thinned(scene.view.effects(score));
      if (!shown.length)
        return { caption: ["No two runs with this score differ on just one axis."] };
      const others = shown.map(reversal);
      const labels = shown.map((effect, row) => labelOf(effect, others[row] ? " ‡" : ""));
      const reversals = shown.flatMap(({ axis }, row) =>
        others[row] ? [`${axis.title} reverses with ${others[row].title}`] : [],
      );
      const drawn = forest(scene, score, shown, labels);
      return {
        ...drawn,
        caption: [
          "The change from an axis's first level, between runs that agree on every other axis.",
          ...drawn.caption,
          reversals.length && `‡ The effect of ${distinct(reversals).join(", and that of ")}.`,
        ],
      };
    },
  };

export const effects = pairedEffects("paired-effects", "Paired effects", headlines[1]);
export const secondEffects = pairedEffects(
  "paired-effects-second-score",
  "Paired effects, second score",
  headlines[0],
);

const interactionsOf = (effectsAlong, others) =>
  thinned(effectsAlong).flatMap((effect) =>
    others(effect.axis).flatMap((other) => interactions(effect, other).filter(({ used }) => used)),
  );

/** The figure opens on the strongest interaction, and judges it among all that there are. */
function interactionFigure(initial) {
  const all = interactionsOf(everything.effects(initial), othersThan);
  const first = strongest(clearAmong(all)) ?? strongest(all);
  const inOrder = ranked.filter((dimension) => axes.includes(dimension));
  const [leading, second] = inOrder.filter(
    (axis) => !first || [first.effect.axis, first.other].includes(axis),
  );
  return {
    id: "interaction",
    title: "Interaction",
    menus: [menu("axis", inOrder, leading), menu("at each", inOrder, second), scoreMenu(initial)],
    draw({ axis, "at each": other, score }, scene) {
      if (axis === other) return { caption: ["Choose two different axes."] };
      const along = scene.view.effects(score).filter((effect) => effect.axis === axis);
      const shown = evenly(along, 4).flatMap((effect) => evenly(simpleEffects(effect, other), 6));
      if (!shown.length)
        return { caption: [`No two runs with this score differ in ${axis.title} alone.`] };
      const label = (each) => [...labelOf(each), `at ${symbol(other)} = ${levelText(each.at)}`];
      const drawn = forest(scene, score, shown, shown.map(label));
      const differences = interactionsOf(along, () => [other]);
      return { ...drawn, caption: [dependence(differences, all.length), ...drawn.caption] };
    },
  };
}

function dependence(differences, comparisons) {
  const found = strongest(clearAmong(differences, comparisons));
  const it = found ?? strongest(differences);
  if (!it) return "Too few runs are stored to compare these effects.";
  const titles = [it.effect.axis.title, it.other.title];
  const [to, from] = [it.at, it.from].map(levelText);
  const size = `At ${titles[1]} = ${to}, the effect of changing ${change(it.effect)} differs from that at ${from} by ${interval(it, signed)}`;
  if (found) return `The effect of ${titles.join(" depends on ")}. ${size}.`;
  if (it.n < 2) return `${size}. There is one seed, and so no interval.`;
  return isApart(it)
    ? `The effect of ${titles.join(" may depend on ")}. ${size}. With ${count(comparisons, "comparison")}, this could be chance.`
    : `There is no clear interaction of ${listed(titles)}. ${size}.`;
}

export const interaction =
  axes.length > 1 && scores.length && interactionFigure(headlines[1] ?? scores[0]);

export const variance = dimensions.length &&
  scores.length && {
    id: "variance-explained",
    title: "Variance explained",
    menus: [scoreMenu()],
    draw({ score }, { view, width }) {
      const shares = view.shares(score);
      if (!shares.length) return { caption: ["This score does not vary with any axis."] };
      const rest = Math.max(0, 1 - sum(shares.map(({ share }) => share)));
      return {
        ...shareBars(width, `share of the variance of ${score.title}`, [
          ...shares.map(({ dimension, share }) => [dimension.title, share]),
          ["the rest", rest, GRAY],
        ]),
        caption: [
          "What each axis explains alone, among runs that have the score. The rest is interactions, also with the seed. Off a full grid, shares can overlap.",
          view.budgetNote,
        ],
      };
    },
  };
