// What moves the scores, in sentences. Each is a list of texts, and of `{ strong }` for a text
// to stress. Nothing is claimed that chance could as well explain.
import { clearAmong, isApart, reversal, strongest } from "data/contrasts";
import { dimensions, sampled, seeds } from "data/dimensions";
import { catalog, contest, headlines, scores } from "data/findings";
import { distinct, groupBy, groups, known, mean, squares, sum } from "data/lists";
import { chanceOf } from "data/student";
import { everything, valuesOf } from "data/view";
import {
  capital,
  count,
  interval,
  levelText,
  listed,
  number,
  numbersIn,
  percent,
  signed,
  strong,
  WARNINGS,
} from "data/words";

const NOTABLE_SHARE = 0.2;

/** The score that judges the samples comes first, since sweeps are mostly about it. */
const judged = known(headlines).reverse();

const tested = judged.flatMap(everything.effects).filter(({ used }) => used);
const clear = clearAmong(tested);

/** For each headline score that has one, its largest clear effect. */
const mainEffects = known(
  judged.map((score) => strongest(clear.filter((effect) => effect.score === score))),
);

/** The dimensions in the order in which figures should offer them. */
export const ranked = distinct([
  ...known([
    ...mainEffects,
    strongest(tested.filter(({ score, mean: size }) => score === judged[0] && size)),
  ]).map(({ axis }) => axis),
  ...judged.flatMap(everything.shares).map(({ dimension }) => dimension),
  ...dimensions,
]).filter((dimension) => dimension !== seeds);

export const change = ({ axis, baseline, level }) =>
  `${axis.title} from ${levelText(baseline)} to ${levelText(level)}`;

function caveats(effect) {
  const other = reversal(effect);
  return [
    other && ` This is an average: the effect reverses with ${other.title}.`,
    effect.lost && ` It leaves out ${count(effect.lost, "pair")} in which a run diverged.`,
    ...effect.warned.map(
      ([word, pairs]) =>
        ` In ${pairs} of its ${count(effect.used, "pair")}, a run ${WARNINGS[word]}.`,
    ),
  ].filter(Boolean);
}

/** As in "raises accuracy by 0.2 (0.1 to 0.3)", or "may raise accuracy by …". */
function movement(effect, hedged) {
  const { score, low, high } = effect;
  const size =
    effect.mean > 0 ? effect : { mean: -effect.mean, low: high && -high, high: low && -low };
  const verb = effect.mean > 0 ? "raise" : "lower";
  return [
    "Changing ",
    strong(`${change(effect)} ${hedged ? `may ${verb}` : `${verb}s`} ${score.title}`),
    ` by ${interval(size)}`,
  ];
}

const claim = (effect) => [
  ...movement(effect, false),
  `, all else equal: from ${number(effect.ground, 3)} to ${number(effect.ground + effect.mean, 3)}.`,
  ...caveats(effect),
];

function doubt(effect) {
  if (effect.n < 2) return "There is one seed, and so no interval.";
  return isApart(effect)
    ? `With ${tested.length} comparisons, this could be chance. More seeds would tell.`
    : "The seeds cannot tell that from chance.";
}

const suggest = (effect) => [...movement(effect, true), `. ${doubt(effect)}`, ...caveats(effect)];

/** What the axes do to a score. A small effect that is sure does not hide a large one that is not. */
function effectsOn(score) {
  const all = tested.filter((each) => each.score === score);
  const [sure, top] = [mainEffects.find((each) => each.score === score), strongest(all)];
  const likeliest = sure ?? strongest(all.filter(isApart));
  if (likeliest) {
    const isDwarfed = Math.abs(top.mean) > 1.5 * Math.abs(likeliest.mean);
    return [sure ? claim(sure) : suggest(likeliest), isDwarfed ? suggest(top) : null];
  }
  if (!top) return [];
  const values = distinct(valuesOf(everything.runs, score));
  if (values.length === 1)
    return [[`${capital(score.title)} is ${number(values[0])} in every run that has it.`]];
  const lead = strong(`No axis has a clear effect on ${score.title}.`);
  if (!top.mean) return [[lead]];
  if (top.n < 2) return [suggest(top)];
  return [
    [
      lead,
      ` The largest change is ${interval(top, signed)}, with ${change(top)}.`,
      ...caveats(top),
    ],
  ];
}

/** Where the axes leave both headline scores alone, the sweep must be about others. */
function otherEffects() {
  if (tested.some(({ mean: size }) => size)) return [];
  const found = clearAmong(scores.flatMap(everything.effects).filter(({ used }) => used));
  return groups(found, ({ score }) => score)
    .slice(0, 2)
    .map(strongest)
    .map(claim);
}

/** Ties share the mean of their ranks. */
function ranks(values) {
  const order = values.map((_, i) => i).sort((a, b) => values[a] - values[b]);
  const places = groupBy([...order.keys()], (place) => values[order[place]]);
  const rankOf = new Map([...places].map(([value, tied]) => [value, mean(tied)]));
  return values.map((value) => rankOf.get(value));
}

/** Spearman's correlation of a score with a sampled parameter, over the sampled points. */
function trend(dimension, score) {
  const numbered = catalog.axes.findIndex(({ name }) => name === "sample");
  const rows = groups(everything.spots, ({ place }) => place.levels[numbered])
    .map((spots) => [
      numbersIn(dimension.levelOf(spots[0]))?.[0],
      mean(known(spots.map((spot) => spot.estimate(score).mean))),
    ])
    .filter((row) => known(row).length === 2);
  const [u, v] = [0, 1].map((column) => ranks(rows.map((row) => row[column])));
  const middle = (rows.length - 1) / 2;
  const r =
    sum(u.map((_, i) => (u[i] - middle) * (v[i] - middle))) / Math.sqrt(squares(u) * squares(v));
  const freedom = rows.length - 2;
  // The t approximation fails near ±1, where no order is rarer than 2 in n!.
  const rarest = 2 / u.reduce((orders, _, i) => orders * (i + 1), 1);
  const t = r * Math.sqrt(freedom / Math.max(0, 1 - r * r));
  const chance = r && freedom > 0 ? Math.max(rarest, chanceOf(t, freedom)) : 1;
  return { dimension, score, mean: r, chance, n: rows.length };
}

function trends() {
  const found = clearAmong(judged.flatMap((score) => sampled.map((each) => trend(each, score))));
  return judged.map((score) => {
    const it = strongest(found.filter((each) => each.score === score));
    return it
      ? [
          strong(
            `${capital(score.title)} ${it.mean > 0 ? "rises" : "falls"} with ${it.dimension.title}`,
          ),
          `: their rank correlation is ${signed(it.mean, 2)} over ${count(it.n, "sampled point")}.`,
        ]
      : [
          strong(
            `${capital(score.title)} does not clearly rise or fall with any sampled parameter.`,
          ),
        ];
  });
}

function seedMatters() {
  const swayed = judged.flatMap((score) => {
    const [top] = everything.shares(score);
    const matters = top?.dimension === seeds && top.share >= NOTABLE_SHARE && top.share < 0.999;
    return matters ? [`${percent(top.share)} of the variance of ${score.title}`] : [];
  });
  return swayed.length
    ? [strong("The seed matters more than any axis"), `: it explains ${listed(swayed)}.`]
    : null;
}

/** What moves the headline scores. A search or halving picks its own points, so it shows no cause. */
export function causes() {
  if (contest) return [];
  return known([
    ...(sampled.length ? trends() : []),
    ...otherEffects(),
    ...judged.flatMap(effectsOn),
    seedMatters(),
  ]);
}
