// Effects and interactions among any choice of runs. With all runs chosen they are those of the SQL
// views effects, simple_effects and interactions, and a test holds them to that.
import { axes } from "data/dimensions";
import { catalog, scoreOf } from "data/findings";
import { distinct, groupBy, groups, largest, least, mean, most, sum } from "data/lists";
import { chanceOf, estimate, standardError } from "data/student";

/** The page holds seven digits, so a smaller share of a score than this is rounding. */
const ROUNDING = 1e-6;

const levelOn = ({ place }, { axis }) => place.levels[axis];

/** The same for points that differ only on the given axes. */
export const lineOf = ({ place, run }, ...free) =>
  [
    place.rung,
    catalog.seeded ? run.seed : "",
    place.levels.filter((_, i) => !free.some(({ axis }) => axis === i)),
  ].join();

/** The numbers of an axis's levels among some points. The first is the baseline. */
const levelsAmong = (points, axis) =>
  distinct(points.map((point) => levelOn(point, axis))).sort((a, b) => a - b);

/**
 * For each level but the baseline, its pairs: two runs that agree on every other axis. A pair is a
 * contrast, which adds the scores of some runs and subtracts those of others.
 */
export function comparisonsAlong(points, axis) {
  const [baseline, ...levels] = levelsAmong(points, axis);
  const bases = new Map(
    points.filter((point) => levelOn(point, axis) === baseline).map((p) => [lineOf(p, axis), p]),
  );
  const byLevel = groupBy(points, (point) => levelOn(point, axis));
  return levels.map((level) => ({
    axis,
    baseline: axis.listed[baseline],
    level: axis.listed[level],
    pairs: byLevel.get(level).flatMap((point) => {
      const base = bases.get(lineOf(point, axis));
      return base ? [{ point, plus: [point.run], minus: [base.run] }] : [];
    }),
  }));
}

/** Levels share a run where a parameter has no effect. It then cancels, and repeats count once. */
function informative(contrasts) {
  const unique = new Map();
  for (const { plus, minus } of contrasts) {
    const sides = [
      plus.filter((run) => !minus.includes(run)),
      minus.filter((run) => !plus.includes(run)),
    ];
    if (sides[0].length) {
      const runs = sides.flat();
      unique.set(runs.map(({ index }) => index).join(), { runs, plus: sides[0], minus: sides[1] });
    }
  }
  return [...unique.values()];
}

/**
 * Each seed gives one mean of its contrasts, and those means give the interval. `chance` is the
 * probability of so large a mean if there is no effect; it is 1 with fewer than two seeds.
 * `ground` is the mean of what is subtracted.
 */
function measure(contrasts, score) {
  const all = informative(contrasts);
  const isScored = ({ runs }) => runs.every((run) => scoreOf(run, score) != null);
  const scored = all.filter(isScored);
  const total = (runs) => sum(runs.map((run) => scoreOf(run, score)));
  const bySeed = groups(scored, ({ minus }) => minus[0].seed);
  const changes = bySeed.map((each) => mean(each.map((c) => total(c.plus) - total(c.minus))));
  const grounds = bySeed.map((each) => mean(each.map(({ minus }) => total(minus))));
  const warnings = scored.flatMap(({ runs }) => distinct(runs.flatMap((run) => run.warnings)));
  return {
    ...estimate(changes),
    score,
    ground: mean(grounds),
    chance: chanceOfChanges(changes, grounds),
    used: scored.length,
    lost: all.filter((c) => !isScored(c) && c.runs.some((run) => run.diverged)).length,
    warned: [...groupBy(warnings, (word) => word)].map(([word, each]) => [word, each.length]),
  };
}

/**
 * An accuracy moves in steps, so seeds can agree exactly by luck. The scatter of the score itself
 * then stands in for that of its changes.
 */
function chanceOfChanges(changes, grounds) {
  const rounding = ROUNDING * most(grounds.map(Math.abs));
  if (changes.length < 2 || Math.abs(mean(changes)) <= rounding) return 1;
  const error = standardError(standardError(changes) > rounding ? changes : grounds);
  return chanceOf(mean(changes) / error, changes.length - 1);
}

/** Whether its interval excludes 0. */
export const isApart = ({ low, high }) => low * high > 0;

export const isMeasured = ({ used, lost }) => used + lost > 0;

export const effectOf = (comparison, score) => ({
  ...comparison,
  ...measure(comparison.pairs, score),
});

/** The comparison's pairs at each level of another axis, the baseline first. */
function split({ pairs }, other) {
  return [...groupBy(pairs, ({ point }) => levelOn(point, other))]
    .sort(([a], [b]) => a - b)
    .map(([level, there]) => ({ at: other.listed[level], pairs: there }));
}

/** An effect again at each level of another axis. */
export const simpleEffects = (effect, other) =>
  split(effect, other)
    .map(({ at, pairs }) => ({
      ...effect,
      low: null,
      high: null,
      at,
      ...measure(pairs, effect.score),
    }))
    .filter(isMeasured);

/** How much an effect changes from the baseline of another axis to each of its other levels. */
export function interactions(effect, other) {
  const [control, ...rest] = split(effect, other);
  const line = ({ point }) => lineOf(point, other);
  const controls = new Map(control?.pairs.map((pair) => [line(pair), pair]));
  const squaresOf = (pairs) =>
    pairs.flatMap((pair) => {
      const twin = controls.get(line(pair));
      return twin
        ? [{ plus: [...pair.plus, ...twin.minus], minus: [...pair.minus, ...twin.plus] }]
        : [];
    });
  return rest
    .map(({ at, pairs }) => ({
      effect,
      other,
      from: control.at,
      at,
      ...measure(squaresOf(pairs), effect.score),
    }))
    .filter(isMeasured);
}

export const othersThan = (axis) => axes.filter((other) => other !== axis);

/** The axis, if any, that has one level with an interval above 0 and another with one below. */
export function reversal(effect) {
  const clearances = othersThan(effect.axis).map((other) => {
    const simple = simpleEffects(effect, other).filter(({ low }) => low != null);
    const clearance = Math.min(most(simple.map((e) => e.low)), -least(simple.map((e) => e.high)));
    return { other, clearance };
  });
  const clearest = largest(clearances, ({ clearance }) => clearance);
  return clearest?.clearance > 1e-12 ? clearest.other : undefined;
}

/**
 * Those that stand out from chance even though so many were looked at. By Bonferroni's bound, the
 * probability that any of them is a fluke is under 5%.
 */
export const clearAmong = (tested, looks = tested.length) =>
  tested.filter(({ chance }) => chance * Math.max(looks, tested.length) < 0.05);

export const strongest = (measured) => largest(measured, (each) => Math.abs(each.mean ?? 0));
