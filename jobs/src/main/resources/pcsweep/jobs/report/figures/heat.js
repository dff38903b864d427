// Colored tables: a score over two dimensions, and a run's confusion matrix.
import { ranked } from "data/causes";
import { dimensions, inOrder } from "data/dimensions";
import { findings, headlines, scores } from "data/findings";
import { distinct, groups, known, least, mean, most, sum } from "data/lists";
import { runsAt, valuesOf } from "data/view";
import { count, number, percent, thousands } from "data/words";
import { bottomAxis, isLog, levelAxis, LINE_HEIGHT } from "figures/chart";
import { AMOUNTS } from "figures/key";
import { menu, scoreMenu } from "figures/menus";
import { INK, widest } from "figures/svg";

const DARK_TEXT = "#1c2430";
const NO_VALUE = "rgba(133, 143, 156, 0.2)";

/**
 * Each axis has a `title` and `labels`. A cell has `x`, `y`, a `shade` from 0 to 1 or null, the
 * `lines` to write in it if they fit, a `sign` to write if they do not, and a `tip`.
 */
function table(width, across, up, cells, { downward = false, rowHeight }) {
  const labels = Math.min(widest(up.labels) + 4, 0.35 * width);
  const left = labels + 30;
  const { xAxis, bottom } = bottomAxis(across.title, across.labels, width - left - 4);
  const room = (width - left - 4) / across.labels.length;
  const needed = widest(cells.flatMap(({ lines }) => lines));
  const fontSize = Math.min(12, Math.floor((12 * (room - 2)) / needed));
  return {
    height: Math.max(up.labels.length * rowHeight, widest([up.title]) - 20) + bottom + 10,
    chart: {
      grid: { left, right: 4, top: 10, bottom },
      xAxis,
      yAxis: levelAxis(
        up.title,
        up.labels,
        { nameGap: labels + 14, inverse: downward },
        { width: labels },
      ),
      visualMap: { show: false, min: 0, max: 1, inRange: { color: AMOUNTS } },
      series: [
        {
          type: "heatmap",
          progressive: 0,
          itemStyle: { borderColor: "rgba(133, 143, 156, 0.5)", borderWidth: 0.5 },
          emphasis: { itemStyle: { borderColor: INK, borderWidth: 2 } },
          data: cells.map(({ x, y, shade, lines, sign = "", tip }) => ({
            value: [x, y, shade ?? 0],
            tip,
            itemStyle: shade == null ? { color: NO_VALUE } : {},
            label: {
              show: true,
              lineHeight: LINE_HEIGHT - 1,
              fontSize: fontSize < 8 ? 12 : fontSize,
              formatter: () => (fontSize < 8 ? sign : lines.join("\n")),
              color: shade == null ? INK : shade >= 0.6 ? DARK_TEXT : "white",
            },
          })),
        },
      ],
    },
  };
}

/** A dimension with only the bins that some points are in. */
function occupied(dimension, points) {
  const bins = distinct(points.map(dimension.binOf)).sort((a, b) => a - b);
  return {
    title: dimension.title,
    labels: bins.map((bin) => dimension.labels[bin]),
    of: (point) => bins.indexOf(dimension.binOf(point)),
  };
}

export const heatMap = dimensions.length > 1 && {
  id: "heat-map",
  title: "Heat map",
  menus: [menu("across", ranked), menu("up", ranked, ranked[1]), scoreMenu(headlines[1])],
  draw({ across, up, score }, { view, width }) {
    if (across === up) return { caption: ["Choose two different axes."] };
    const [x, y] = [across, up].map((dimension) => occupied(dimension, view.comparable));
    const cells = groups(view.comparable, (point) => `${x.of(point)} ${y.of(point)}`).map(
      (there) => {
        const runs = runsAt(there);
        return {
          x: x.of(there[0]),
          y: y.of(there[0]),
          runs: runs.length,
          diverged: runs.filter((run) => run.diverged).length,
          value: scores.length ? mean(valuesOf(runs, score)) : null,
        };
      },
    );
    const means = known(cells.map(({ value }) => value));
    const logarithmic = means.length && isLog(score, means);
    const scale = logarithmic ? Math.log : Number;
    const [low, high] = [least(means), most(means)];
    const digits = [3, 4].find((n) => number(low, n) !== number(high, n)) ?? 3;
    const shadeOf = (value) => (scale(value) - scale(low)) / (scale(high) - scale(low)) || 0;
    const filled = cells.map(({ value, runs, diverged, ...at }) => ({
      ...at,
      shade: value == null ? null : shadeOf(value),
      lines: [value != null && number(value, digits), diverged && `× ${diverged}/${runs}`].filter(
        Boolean,
      ),
      sign: diverged ? "×" : "",
      tip: () => [
        [x.title, x.labels[at.x]],
        [y.title, y.labels[at.y]],
        ...(score ? [[score.title, number(value)]] : []),
        ["diverged", `${diverged} of ${count(runs, "run")}`],
      ],
    }));
    return {
      ...table(width, x, y, filled, { rowHeight: y.labels.length > 6 ? 28 : 48 }),
      key: means.length
        ? [{ label: `${score.title}:` }, { from: number(low, digits), label: number(high, digits) }]
        : [],
      caption: [
        means.length &&
          `Means over all other axes${logarithmic ? ", colored on a log scale" : ""}.`,
        cells.some(({ diverged }) => diverged) &&
          "× marks cells in which runs diverged; a gray cell has no score.",
        view.budgetNote,
      ],
    };
  },
};

const parts = ["validation", "test", "train"]
  .filter((part) => Object.values(findings.confusions).some((ofRun) => ofRun[part]))
  .map((name) => ({ name, title: name === "train" ? "training" : name }));

export const confusion = parts.length && {
  id: "confusion",
  title: "Confusion matrix",
  showsChoice: true,
  menus: [menu("rows", parts)],
  draw({ rows: part }, { chosen, width }) {
    const { labels, counts } = findings.confusions[chosen.run.id]?.[part.name] ?? {};
    if (!labels?.length) {
      const why = labels ? "The classes are too many to draw" : "The page has none for this run";
      return { caption: [`${why}; see the table confusion.`] };
    }
    const classes = inOrder(labels.toSorted());
    const cells = classes.flatMap((label, y) => {
      const row = counts[labels.indexOf(label)];
      return classes.map((named, x) => {
        const rows = row[labels.indexOf(named)];
        const share = rows / sum(row) || 0;
        return {
          x,
          y,
          shade: rows ? share : null,
          lines: rows ? [String(rows)] : [],
          tip: () => [
            ["true class", label],
            ["named", named],
            ["rows", `${thousands(rows)}, ${percent(share)} of the class`],
          ],
        };
      });
    });
    const axis = (title) => ({ title, labels: classes });
    const rowHeight = Math.max(14, Math.min(40, (0.8 * Math.min(width, 500)) / classes.length));
    return {
      ...table(width, axis("named class"), axis("true class"), cells, {
        downward: true,
        rowHeight,
      }),
      key: [{ label: "share of the true class:" }, { from: "0", label: "1" }],
      caption: [`How run ${chosen.run.id} classifies the ${part.title} rows.`],
    };
  },
};
