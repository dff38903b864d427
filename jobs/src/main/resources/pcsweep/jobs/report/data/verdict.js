// What the whole sweep found, in sentences. Each is a list of texts, and of `{ strong }` for a text
// to stress. Nothing is claimed that chance could as well explain.
import { clearAmong, reversal, strongest } from "data/contrasts";
import {
  axes,
  budgetName,
  describe,
  describeInFull,
  dimensions,
  halved,
  sampled,
  seeds,
} from "data/dimensions";
import {
  catalog,
  contest,
  findings,
  headlines,
  runWithId,
  scoreNamed,
  settings,
} from "data/findings";
import { distinct, groupBy, groups, known, largest, mean, squares, sum } from "data/lists";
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
  WARNINGS,
} from "data/words";

const MOST_WINNERS = 4;
const MOST_DATA_SETS = 3;

const ranking = known(headlines);
const strong = (words) => ({ strong: words });

/** The score that judges the samples comes first, since sweeps are mostly about it. */
const judged = ranking.toReversed();

const tested = judged.flatMap(everything.effects).filter(({ used }) => used);
const clear = clearAmong(tested);

/** For each headline score that has one, its largest clear effect. */
const mainEffects = known(
  judged.map((score) => strongest(clear.filter((effect) => effect.score === score))),
);

/** The dimensions in the order in which figures should offer them. */
export const ranked = distinct([
  ...mainEffects.map(({ axis }) => axis),
  ...judged.flatMap(everything.shares).map(({ dimension }) => dimension),
  ...dimensions,
]).filter((dimension) => dimension !== seeds);

const scoresOf = (spot, some = ranking) =>
  listed(
    some
      .filter((score) => spot.estimate(score).n)
      .map((score) => `${score.title} ${interval(spot.estimate(score))}`),
  );

function survivors({ runs }) {
  const diverged = runs.filter((run) => run.diverged).length;
  return diverged ? ` That is without ${diverged} of its ${runs.length} runs, which diverged.` : "";
}

/** How many others the seeds' scatter cannot tell from the best. */
function rivals(best, leading) {
  const isClose = (spot, score) => {
    const { mean, low } = best.estimate(score);
    return spot.estimate(score).n && spot.estimate(score).mean >= (low ?? mean);
  };
  const close = distinct(
    everything.spots
      .filter((spot) => leading.every((score) => isClose(spot, score)))
      .map(({ run }) => run.setting)
      .filter((other) => other !== best.run.setting)
      .filter(({ eligible, data }) => eligible && data === best.run.setting.data),
  ).length;
  return close ? ` ${count(close, "other setting")} may be as good.` : "";
}

function leaders() {
  const leads = headlines.flatMap((score, i) =>
    findings.settings.leaders[i].slice(0, MOST_DATA_SETS).map((index) => ({ score, index })),
  );
  if (!leads.length) return [["No setting is best: each diverged or did not learn."]];
  return [...groupBy(leads, ({ index }) => settings[index])].map(([setting, its], i) => {
    const spot = everything.spots.find(({ run }) => run.setting === setting);
    const leading = its.map(({ score }) => score);
    return [
      `The best setting for ${listed(leading.map(({ title }) => title))}`,
      findings.settings.data.length > 1 ? " on its data is " : " is ",
      strong(i ? describe(spot) : describeInFull(spot)),
      `. It scores ${scoresOf(spot)}.${survivors(spot)}${rivals(spot, leading)}`,
    ];
  });
}

export const objectiveTitle = (objective) => scoreNamed(objective)?.title ?? objective;

function winners() {
  const { objectives, finished } = contest;
  const spots = contest.winners.map(({ run }) =>
    everything.spots.find(({ runs }) => runs.includes(runWithId(run))),
  );
  if (!known(spots).length) return [["No setting won: each failed or did not learn."]];
  const sentence = (spot, i) => {
    const { means, runs, rungsAbove } = contest.winners[i];
    const formulas = objectives.flatMap((name, k) =>
      scoreNamed(name)
        ? []
        : [objectives.length > 1 ? `${name} = ${number(means[k])}` : number(means[k])],
    );
    const shown = distinct([...known(objectives.map(scoreNamed)), ...ranking]);
    return [
      strong(describeInFull(spot)),
      `. Over ${count(runs, "run")}${halved ? ` of ${budgetName(rungsAbove)}` : ""} it scores `,
      `${[...formulas, scoresOf(spot, shown)].join(", with ")}.`,
    ];
  };
  const lead = `The best setting${finished ? "" : " so far"} for `;
  const goals = objectives.map(objectiveTitle);
  if (spots.length === 1) return [[`${lead}${listed(goals)} is `, ...sentence(spots[0], 0)]];
  const bestAt = (k) => contest.winners.indexOf(largest(contest.winners, ({ means }) => means[k]));
  return [
    [
      strong(`${spots.length} settings`),
      ` make the front: no other beats them on ${listed(goals)} at once.`,
    ],
    ...goals
      .slice(0, MOST_WINNERS)
      .flatMap((goal, k) =>
        spots[bestAt(k)] ? [[`${lead}${goal} is `, ...sentence(spots[bestAt(k)], bestAt(k))]] : [],
      ),
  ];
}

/** Which settings did best. */
export function best() {
  if (!ranking.length) return [];
  if (contest) return winners();
  if (dimensions.length) return leaders();
  const [only] = everything.spots;
  return [["The one setting scores ", strong(scoresOf(only)), `.${survivors(only)}`]];
}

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

function claim(effect) {
  const { score, low, high } = effect;
  const size = effect.mean > 0 ? effect : { mean: -effect.mean, low: -high, high: -low };
  return [
    "Changing ",
    strong(`${change(effect)} ${effect.mean > 0 ? "raises" : "lowers"} ${score.title}`),
    ` by ${interval(size)}, all else equal.`,
    ...caveats(effect),
  ];
}

/** Says that nothing is clear, and what came closest. */
function disclaim(score) {
  const effect = strongest(tested.filter((each) => each.score === score));
  if (!effect) return null;
  const values = distinct(valuesOf(everything.runs, score));
  if (values.length === 1)
    return [`${capital(score.title)} is ${number(values[0])} in every run that has it.`];
  const lead = strong(`No axis has a clear effect on ${score.title}.`);
  if (!effect.mean) return [lead, " It does not change on average."];
  const why =
    effect.n < 2
      ? "but one seed cannot tell that from chance"
      : "which the seeds cannot tell from chance";
  const allowing = effect.low * effect.high > 0 ? ` among ${tested.length} comparisons` : "";
  return [
    lead,
    ` The largest change is ${interval(effect, signed)}, with ${change(effect)}, ${why}${allowing}.`,
    ...caveats(effect),
  ];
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

function seedMatters(score) {
  const [top] = everything.shares(score);
  return top?.dimension === seeds && dimensions.length
    ? [
        strong("The seed matters more than any axis"),
        ` to ${score.title}: it explains ${percent(top.share)} of the variance.`,
      ]
    : null;
}

/** What moves the headline scores. A search or halving picks its own points, so it shows no cause. */
export function causes() {
  if (contest) return [];
  const unclear = judged.filter((score) => !mainEffects.some((effect) => effect.score === score));
  return known([
    ...(sampled.length ? trends() : []),
    ...mainEffects.map(claim),
    ...(axes.length ? unclear.map(disclaim) : []),
    ...judged.map(seedMatters),
  ]);
}
