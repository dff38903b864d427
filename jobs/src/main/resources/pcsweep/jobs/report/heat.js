// A score over two dimensions, with the others averaged out.
import { count, dimensions, findings, number, ranked, scoreMenu, scoreName, scores } from "data";
import { menu } from "dom";
import { AMOUNTS, chart, figure, INK, isLog, labelWidth, levelAxis } from "figure";

export function heatMap(parent) {
  if (dimensions.length < 2) return;
  const choices = dimensions.map((dimension) => [dimension, dimension.name]);
  const menus = [
    menu("across", choices, ranked[0]),
    menu("up", choices, ranked[1]),
    scoreMenu("score", scores.y),
  ];
  figure(parent, "Heat map", menus, (body, width) => {
    const [x, y, score = scores.y] = menus.map((choice) => choice.value());
    if (x === y) return "Choose two different axes.";
    const cells = cellsOf(x, y);
    const means = cells.map((cell) => cell.means[score]).filter((mean) => mean != null);
    const [scale, unscale] = isLog(means) ? [Math.log10, (value) => 10 ** value] : [Number, Number];
    const [min, max] = means.length ? [Math.min(...means), Math.max(...means)].map(scale) : [0, 0];
    const left = 44 + labelWidth(y.labels);
    const roomy = (width - left) / x.labels.length > 46 && y.labels.length <= 10;
    const data = cells.map((cell) => {
      const mean = cell.means[score];
      const value = mean == null ? min : scale(mean);
      const mark = cell.diverged ? `×${roomy ? ` ${cell.diverged}/${cell.runs}` : ""}` : "";
      return {
        value: [cell.x, cell.y, value],
        itemStyle: mean == null ? { color: "#e3e6ea" } : {},
        label: {
          formatter: () =>
            [roomy && mean != null && number(mean, 3), mark].filter(Boolean).join("\n"),
          color: mean == null || value >= min + 0.6 * (max - min) ? INK : "white",
        },
        tip: () => [
          [x.name, x.labels[cell.x]],
          [y.name, y.labels[cell.y]],
          [scoreName(score), number(mean)],
          ["diverged", `${cell.diverged} of ${count(cell.runs, "run")}`],
        ],
      };
    });
    chart(body, Math.min(380, 150 + 50 * y.labels.length), {
      grid: { left, right: 12, top: 44, bottom: 48 },
      xAxis: levelAxis(x.name, x.labels),
      yAxis: levelAxis(y.name, y.labels, { nameGap: left - 20 }),
      visualMap: {
        show: means.length > 0,
        min,
        max,
        text: [number(unscale(max), 3), `${scoreName(score)}  ${number(unscale(min), 3)}`],
        inRange: { color: AMOUNTS },
        orient: "horizontal",
        itemWidth: 12,
        itemHeight: 100,
        hoverLink: false,
        right: 8,
        top: 4,
      },
      series: {
        type: "heatmap",
        data,
        label: { show: true },
        itemStyle: { borderColor: "white", borderWidth: 1 },
      },
    });
    return [
      `Means over all other axes${isLog(means) ? ", colored on a log scale" : ""}. `,
      cells.some((cell) => cell.diverged) &&
        "× marks cells in which runs diverged; a gray cell has no score.",
    ];
  });
}

/** The findings hold each pair of dimensions one way round. */
function cellsOf(x, y) {
  const find = (a, b) =>
    findings.heatMaps.find((map) => map.x === a.name && map.y === b.name)?.cells;
  return find(x, y) ?? find(y, x).map((cell) => ({ ...cell, x: cell.y, y: cell.x }));
}
