// Figures with a point for each setting, which the reader can choose.
import { ranked } from "data/causes";
import { budgetName, budgets, dimensions, followers, halved, levelsOf } from "data/dimensions";
import { headlines, scores } from "data/findings";
import { distinct, evenly, groups, known } from "data/lists";
import { frontsOf } from "data/view";
import { BARRED, count, interval, levelText, thousands } from "data/words";
import {
  bottomAxis,
  isLog,
  isWide,
  MARGINS,
  numberAxis,
  scoreAxis,
  segments,
  span,
  UPRIGHT,
} from "figures/chart";
import { levelColor } from "figures/key";
import { menu, scoreMenu } from "figures/menus";
import { GRAY, INK } from "figures/svg";

const HEIGHT = 340;
const MOST_POINTS = 2000;

/** More intervals than this would hide the points. */
const MOST_INTERVALS = 40;

/** For the rungs of halving, from full length down. */
const SHAPES = ["circle", "diamond", "triangle", "rect"];
export const shapeOf = (rung) => SHAPES[rung % SHAPES.length];

const meansOf = (spots, score) => spots.map((spot) => spot.estimate(score).mean);
const having = (spots, ...some) => spots.filter((spot) => some.every((s) => spot.estimate(s).n));
const colorMenu = (initial) => menu("color", [...ranked, ...(halved ? [budgets] : [])], initial);

export const tradeOff = dimensions.length &&
  headlines.every(Boolean) && {
    id: "trade-off",
    title: "Trade-off",
    showsChoice: true,
    menus: [colorMenu(halved ? budgets : ranked[0])],
    draw({ color }, scene) {
      const [x, y] = headlines;
      const spots = having(scene.view.spots, x, y);
      if (!spots.length) return { caption: ["No setting has both scores."] };
      const place = (spot) => [x, y].map((score) => spot.estimate(score).mean);
      const fronts = frontsOf(spots, x, y);
      const lines = fronts.map((front) => ({
        type: "line",
        data: front.map(place).reverse(),
        step: "start",
        lineStyle: { color: INK, width: 1 },
        showSymbol: false,
        silent: true,
      }));
      const drawn = scatter(scene, spots, place, color, [x, y], fronts.flat());
      return {
        ...drawn,
        key: [...drawn.key, ...(fronts.length ? [{ mark: "line", label: "Pareto front" }] : [])],
        caption: [
          "Each setting's mean over seeds.",
          fronts.length && "No setting beats those on the front on both scores.",
          ...drawn.caption,
        ],
        chart: {
          xAxis: scoreAxis(x, meansOf(spots, x), { room: scene.width - 90 }),
          yAxis: scoreAxis(y, meansOf(spots, y), UPRIGHT),
          series: [...lines, ...drawn.series],
        },
      };
    },
  };

export const response = dimensions.length &&
  scores.length && {
    id: "response",
    title: "Response",
    showsChoice: true,
    menus: [
      menu("parameter", [...ranked, ...followers]),
      scoreMenu(),
      colorMenu(halved ? budgets : ranked[1]),
    ],
    draw({ parameter, score, color }, scene) {
      const spots = having(scene.view.spots, score);
      if (!spots.length) return { caption: ["No setting has this score."] };
      const means = meansOf(spots, score);
      const { xAxis, bottom, position } = parameterAxis(parameter, spots, scene.width);
      const barred = spots.filter((spot) => spot.estimate(score).low != null);
      const bars = (barred.length > MOST_INTERVALS || isLog(score, means) ? [] : barred).map(
        (spot) => {
          const { low, high } = spot.estimate(score);
          return [position(spot), low, position(spot), high];
        },
      );
      const place = (spot) => [position(spot), spot.estimate(score).mean];
      const drawn = scatter(scene, spots, place, color, [score]);
      const ends = bars.flatMap(([, low, , high]) => [low, high]);
      return {
        ...drawn,
        height: HEIGHT + bottom - MARGINS.bottom,
        caption: [
          `Each setting's mean over seeds${bars.length ? ", with its 95% interval" : ""}.`,
          ...drawn.caption,
        ],
        chart: {
          grid: { ...MARGINS, bottom },
          xAxis,
          yAxis: scoreAxis(score, means, { ends, ...UPRIGHT }),
          series: [segments(bars, GRAY), ...drawn.series],
        },
      };
    },
  };

/** Numbers go on a number line, unless they would need a log axis and one of them is zero. */
function parameterAxis(parameter, spots, width) {
  const seen = new Set(spots.map(parameter.levelOf));
  const levels = parameter.levels.filter((level) => seen.has(level));
  const numbers = levels.map((level) => (level === "" ? NaN : Number(level)));
  const onLine = numbers.length > 2 && !numbers.some(Number.isNaN);
  if (onLine && !(numbers.includes(0) && isWide(numbers.filter(Boolean)) && numbers.length <= 20)) {
    return {
      xAxis: numberAxis(parameter.title, isWide(numbers) ? { type: "log" } : span(numbers)),
      bottom: MARGINS.bottom,
      position: (spot) => Number(parameter.levelOf(spot)),
    };
  }
  return {
    ...bottomAxis(parameter.title, levels.map(levelText), width - MARGINS.left - MARGINS.right),
    position: (spot) => levels.indexOf(parameter.levelOf(spot)),
  };
}

/** The points, of which those in `front` lie on top and win a click. */
function scatter({ chosen, live }, spots, place, color, shown, front = []) {
  const leading = new Set(front);
  const drawn = distinct([...evenly(spots, MOST_POINTS), ...front]);
  const size = drawn.length > 300 ? 6 : 11;
  const colorOf = (bin) => levelColor(bin, color.labels.length);
  const item = (spot) => ({
    value: place(spot),
    run: spot.run,
    preferred: leading.has(spot),
    symbol: shapeOf(spot.place.rung),
    itemStyle: {
      color: colorOf(color.binOf(spot)),
      opacity: leading.has(spot) ? 1 : spot.run.setting.eligible ? 0.8 : 0.4,
      ...(leading.has(spot) && { borderColor: INK, borderWidth: 1.5 }),
    },
    tip: () => [
      ...levelsOf(spot, [...dimensions, ...(halved ? [budgets] : [])]),
      ...shown.map((score) => [score.title, interval(spot.estimate(score))]),
    ],
  });
  const layer = (some, z) => ({
    type: "scatter",
    symbolSize: size,
    clip: false,
    z,
    data: some.map(item),
  });
  const ring = {
    ...layer([], 6),
    id: "ring",
    symbolSize: 20,
    silent: true,
    itemStyle: { color: "none", borderColor: INK, borderWidth: 2, opacity: 1 },
    data: spots.filter((spot) => spot.place === chosen.place).map(place),
  };
  const pale = spots.filter(({ run }) => !run.setting.eligible);
  const rungs = distinct(spots.map((spot) => spot.place.rung)).sort((a, b) => b - a);
  return {
    height: HEIGHT,
    series: [
      layer(
        drawn.filter((spot) => !leading.has(spot)),
        4,
      ),
      layer(front, 5),
      ...(live ? [ring] : []),
    ],
    key: [
      { label: `${color.title}:` },
      ...groups(spots, color.binOf)
        .map(([spot]) => ({
          bin: color.binOf(spot),
          rung: color === budgets ? spot.place.rung : 0,
        }))
        .sort((a, b) => a.bin - b.bin)
        .map(({ bin, rung }) => ({
          mark: shapeOf(rung),
          color: colorOf(bin),
          label: color.labels[bin],
        })),
      ...(halved && color !== budgets ? rungs : []).map((rung) => ({
        mark: shapeOf(rung),
        color: GRAY,
        label: budgetName(rung),
      })),
    ],
    caption: known([
      pale.length
        ? `A pale setting does not compete: it ${halved ? "was cut short, or " : ""}${BARRED}.`
        : null,
      drawn.length < spots.length
        ? `Shown are ${thousands(drawn.length)} of ${count(spots.length, "setting")}.`
        : null,
    ]),
    hint: "Choose a point to see its run. The large ring marks the chosen one.",
  };
}
