// The learning curves of the chosen run and of those that the reader compares with it.
import { budgets, describe, dimensions, seeds } from "data/dimensions";
import { details, findings, headlines } from "data/findings";
import { distinct, groups, most } from "data/lists";
import { number } from "data/words";
import { numberAxis, scoreAxis, UPRIGHT } from "figures/chart";
import { kind } from "figures/key";
import { menu } from "figures/menus";

const curvesOf = (run) => details[run.id]?.curves ?? {};

export const hasCurves = (run) => Boolean(curvesOf(run).epoch);

const recorded = findings.curves.filter(({ name }) =>
  Object.values(details).some(({ curves }) => curves[name]),
);

/** Each run is called by what tells it from the others. */
function namesOf(points) {
  const telling = [...dimensions, budgets, seeds].filter(
    (each) => distinct(points.map(each.levelOf)).length > 1,
  );
  return points.map((point) => describe(point, telling) || `run ${point.run.id}`);
}

export const curves = recorded.length && {
  id: "learning-curves",
  title: "Learning curves",
  showsChoice: true,
  menus: [
    menu(
      "measure",
      recorded,
      recorded.find(({ name }) => name === headlines[0]?.name),
    ),
  ],
  draw({ measure }, { chosen, compared }) {
    const hint = "Tick runs in the table to add their curves.";
    const points = groups([...compared, chosen], ({ run }) => run)
      .map(([point]) => point)
      .filter(({ run }) => curvesOf(run)[measure.name]);
    if (!points.length) return { caption: ["The page has no such curve of this run."], hint };
    const names = namesOf(points);
    const lines = points.map(({ run }) => {
      const { epoch, [measure.name]: values } = curvesOf(run);
      return new Map(epoch.map((at, i) => [at, values[i]]));
    });
    const tip = (epoch) => () => [
      ["epoch", String(epoch)],
      ...lines.flatMap((line, i) => (line.has(epoch) ? [[names[i], number(line.get(epoch))]] : [])),
    ];
    const last = most(lines.flatMap((line) => [...line.keys()]));
    return {
      key: names.map((label, i) => ({ mark: "circle", color: kind(i), label })),
      caption: [`After each epoch: ${measure.help}.`],
      hint,
      height: 290,
      chart: {
        tooltip: { trigger: "axis" },
        xAxis: numberAxis("epoch", { minInterval: 1, ...(last === 1 && { min: 0, max: 2 }) }),
        yAxis: scoreAxis(
          measure,
          lines.flatMap((line) => [...line.values()]),
          { room: 230, ...UPRIGHT },
        ),
        series: lines.map((line, i) => ({
          type: "line",
          color: kind(i),
          symbol: "circle",
          clip: false,
          data: [...line].map((value) => ({ value, tip: tip(value[0]) })),
        })),
      },
    };
  },
};
