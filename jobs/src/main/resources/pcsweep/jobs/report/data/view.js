// The runs that pass a filter, and what is worked out from them.
import { comparisonsAlong, effectOf, isMeasured } from "data/contrasts";
import { axes, budgetName, dimensions, halved, seeds } from "data/dimensions";
import { points, scoreOf } from "data/findings";
import { distinct, groups, known, largest, remembered, squares, sum } from "data/lists";
import { estimate } from "data/student";
import { listed, number } from "data/words";

export const runsAt = (some) => distinct(some.map(({ run }) => run));

export const valuesOf = (runs, score) => known(runs.map((run) => scoreOf(run, score)));

/**
 * A filter has `choices`, each a dimension and the labels of the bins that it lets through, and
 * `bounds`, each a score and its lowest and highest values, either of which may be null.
 */
export function viewOf({ choices, bounds }) {
  const passes = (point) =>
    choices.every(({ facet, labels }) => labels.includes(facet.labels[facet.binOf(point)])) &&
    bounds.every(({ score, low, high }) => {
      const value = scoreOf(point.run, score);
      return value != null && value >= (low ?? value) && value <= (high ?? value);
    });
  const shown = points.filter(passes);
  const fullLength = shown.filter(({ place }) => place.rung === 0);
  const comparisons = remembered((axis) => comparisonsAlong(fullLength, axis));
  const comparable =
    largest(
      groups(shown, ({ place }) => place.rung),
      (rung) => rung.length,
    ) ?? [];
  return {
    points: shown,
    runs: runsAt(shown),
    spots: groups(shown, ({ place }) => place).map(spot),
    /** Of the rung with the most points, so that all had the same budget. */
    comparable,
    budgetNote:
      halved && shown.length > 0 && `Of the runs with ${budgetName(comparable[0].place.rung)}.`,
    effects: remembered((score) =>
      axes
        .flatMap(comparisons)
        .map((each) => effectOf(each, score))
        .filter(isMeasured),
    ),
    shares: remembered((score) => sharesOf(comparable, score)),
    biasNote:
      bounds.length > 0 &&
      "A filter on a score picks runs by their outcome, so any mean or effect here is biased.",
    conditions: [
      ...choices.map(({ facet, labels }) => `${facet.title} = ${listed(labels, "or")}`),
      ...bounds.flatMap(({ score, low, high }) => [
        ...(low == null ? [] : [`${score.title} ≥ ${number(low, 7)}`]),
        ...(high == null ? [] : [`${score.title} ≤ ${number(high, 7)}`]),
      ]),
    ],
  };
}

export const everything = viewOf({ choices: [], bounds: [] });

/** A place of the grid with its seeds pooled. It can stand in for its first point. */
function spot(there) {
  const runs = runsAt(there);
  return { ...there[0], runs, estimate: remembered((score) => estimate(valuesOf(runs, score))) };
}

/**
 * Each dimension's sum of squares between bins over the total, the largest first; none if the score
 * does not vary. On a full grid, what the shares leave of 1 is interactions.
 */
function sharesOf(some, score) {
  const scored = some.filter(({ run }) => scoreOf(run, score) != null);
  const values = (bin) => bin.map(({ run }) => scoreOf(run, score));
  if (distinct(values(scored)).length < 2) return [];
  const total = squares(values(scored));
  return [...dimensions, seeds]
    .map((dimension) => ({ dimension, bins: groups(scored, dimension.binOf) }))
    .filter(({ bins }) => bins.length > 1)
    .map(({ dimension, bins }) => ({
      dimension,
      share: Math.max(0, 1 - sum(bins.map((bin) => squares(values(bin)))) / total),
    }))
    .sort((a, b) => b.share - a.share);
}

/** The eligible spots that no other on their data beats on both scores: a list for each data set. */
export function frontsOf(spots, x, y) {
  const means = (each) => [x, y].map((score) => each.estimate(score).mean?.toPrecision(10));
  const entrants = spots
    .filter((each) => each.run.setting.eligible && known(means(each)).length === 2)
    .map((each) => [each, ...means(each).map(Number)])
    .sort((a, b) => b[1] - a[1] || b[2] - a[2]);
  return groups(entrants, ([each]) => each.run.setting.data).map((rivals) => {
    let [bestX, bestY] = [Infinity, -Infinity];
    return rivals.flatMap(([each, u, v]) => {
      if (v > bestY) [bestX, bestY] = [u, v];
      return u === bestX && v === bestY ? [each] : [];
    });
  });
}
