// The sortable table of runs.
import { budgets, dimensions, halved, seeds } from "data/dimensions";
import { headlines, runs, scoreOf, scores, settings } from "data/findings";
import { groups } from "data/lists";
import { BARRED, count, levelText, number, thousands, WARNINGS } from "data/words";
import { hasCurves } from "figures/curves";
import { choice, choices, set, toggle } from "page/choices";
import { byId, html, note, replace } from "page/dom";

const PAGE = 15;

const statusOf = ({ diverged, warnings }) =>
  [...(diverged ? ["diverged"] : []), ...warnings.map((word) => WARNINGS[word])].join(", ") || "ok";

/** A column gives a point's `text`, and the `rank` by which it sorts. */
const textColumn = (name, text) => ({ name, title: name, text, rank: text });

function levelColumn({ name, title, levels, levelOf }) {
  const ranks = new Map(levels.map((level, rank) => [level, rank]));
  return {
    name,
    title,
    text: (point) => levelText(levelOf(point)),
    rank: (point) => ranks.get(levelOf(point)),
  };
}

const scoreColumn = (score) => ({
  ...score,
  text: ({ run }) => number(scoreOf(run, score)),
  rank: ({ run }) => scoreOf(run, score),
});

const columns = [
  textColumn("run", ({ run }) => run.id),
  ...[...dimensions, ...(halved ? [budgets] : []), seeds].map(levelColumn),
  ...(runs.some((run) => statusOf(run) !== "ok")
    ? [textColumn("status", ({ run }) => statusOf(run))]
    : []),
  ...scores.map(scoreColumn),
];

/** The address has a column's name, after a minus sign if its largest values come first. */
function sorting() {
  const key = choice("sort") ?? `-${(headlines.find(Boolean) ?? columns[0]).name}`;
  const by = columns.find(({ name }) => name === key.replace(/^-/, "")) ?? columns[0];
  return { by, sign: key.startsWith("-") ? -1 : 1 };
}

const bestFirst = ({ better }) => (better === "LOWER" ? 1 : -1);

/** Runs without the value go last either way. A ranking by a score starts with the eligible ones. */
function sorted(points, { by, sign }) {
  const ranks = by.better && sign === bestFirst(by);
  const keyed = points.map((point) => [
    point,
    by.rank(point),
    ranks && !point.run.setting.eligible,
  ]);
  return keyed
    .sort(
      ([, a, aBarred], [, b, bBarred]) =>
        (a == null) - (b == null) || aBarred - bBarred || sign * ((a > b) - (a < b)),
    )
    .map(([point]) => point);
}

function heading(column, { by, sign }) {
  const next = column === by ? -sign : bestFirst(column);
  return html(
    "th",
    column === by ? { "aria-sort": sign > 0 ? "ascending" : "descending" } : {},
    html(
      "button",
      {
        id: `sort-${column.name}`,
        title: column.help ?? false,
        onclick: () => set({ sort: [(next < 0 ? "-" : "") + column.name] }),
      },
      column.title,
    ),
  );
}

function row(point, chosen, choose) {
  const { run } = point;
  const tick = html("input", {
    type: "checkbox",
    id: `compare-${run.id}`,
    "aria-label": `Compare the curves of run ${run.id}`,
    checked: choices("compare").includes(run.id),
    onchange: () => toggle("compare", run.id),
  });
  const [id, ...cells] = columns.map(({ text }) => text(point));
  return html(
    "tr",
    {
      class: statusOf(run) !== "ok" && "warning",
      "aria-current": run === chosen.run,
      onclick: ({ target }) => target.closest("td").cellIndex > 0 && choose(run),
    },
    html("td", {}, hasCurves(run) && tick),
    html("td", {}, html("button", { id: `run-${id}` }, id)),
    cells.map((cell) => html("td", {}, cell)),
  );
}

/** Returns the element, and a function that fills it. `choose` takes a run that the reader chose. */
export function runTable(choose) {
  const [scroller, foot] = [html("div", { class: "scrolls" }), html("div")];
  let length = PAGE;
  function show(scene) {
    const order = sorting();
    const all = sorted(
      groups(scene.view.points, ({ run }) => run).map(([point]) => point),
      order,
    );
    const shown = all.slice(0, length);
    const more = () => {
      length *= 4;
      show(scene);
      byId(`run-${all[shown.length].run.id}`).focus();
    };
    replace(
      scroller,
      html(
        "table",
        {},
        html(
          "thead",
          {},
          html(
            "tr",
            {},
            html("th", {}, runs.some(hasCurves) && "curve"),
            columns.map((column) => heading(column, order)),
          ),
        ),
        html(
          "tbody",
          {},
          shown.map((point) => row(point, scene.chosen, choose)),
        ),
      ),
    );
    replace(
      foot,
      note(
        `${thousands(shown.length)} of ${count(all.length, "run")}. `,
        settings.some(({ eligible }) => !eligible) &&
          `A setting ranks last if it ${halved ? "was cut short, or " : ""}${BARRED}. `,
        shown.length < all.length && html("button", { onclick: more }, "Show more"),
      ),
    );
  }
  return { element: html("div", { class: "card" }, scroller, foot), show };
}
