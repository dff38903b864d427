// How a search or halving got to its winners, and which parameters matter.
import { budgetName, budgets, halved } from "data/dimensions";
import { contest, parameterNamed, runWithId, scoreNamed } from "data/findings";
import { objectiveTitle } from "data/leaders";
import { distinct, most } from "data/lists";
import { count, levelText, number } from "data/words";
import { numberAxis, scoreAxis, shareBars, UPRIGHT } from "figures/chart";
import { kind, levelColor } from "figures/key";
import { menu } from "figures/menus";
import { shapeOf } from "figures/settings";
import { GRAY } from "figures/svg";

const HEIGHT = 300;

const objectives = (contest?.objectives ?? []).map((name, index) => ({
  name,
  index,
  title: objectiveTitle(name),
  better: "HIGHER",
}));

const titleOf = (name) => parameterNamed(name)?.title ?? name;

/** The trials whose first run passes the filter. */
function passing(trials, view) {
  const shown = new Set(view.runs);
  return trials.filter(({ run }) => shown.has(runWithId(run)));
}

const dots = (trials, place, more) => ({
  type: "scatter",
  clip: false,
  symbolSize: 10,
  ...more,
  data: trials.map((trial) => ({
    value: place(trial),
    run: runWithId(trial.run),
    preferred: contest.winners.some(({ run }) => run === trial.run),
    tip: () => [
      ["trial", String(trial.number)],
      ...(halved ? [["budget", budgetName(trial.rungsAbove)]] : []),
      ...contest.parameters.map((name, i) => [titleOf(name), levelText(trial.choices[i])]),
      ...objectives.map(({ title, index }) => [title, number(trial.means[index])]),
    ],
  })),
});

/** A formula may be too long to write along an axis. */
const axisOf = (objective, trials, more) =>
  scoreAxis(
    scoreNamed(objective.name) ?? { ...objective, title: "objective" },
    trials.map(({ means }) => means[objective.index]),
    { room: 240, ...more },
  );

export const progress = contest && {
  id: "progress",
  title: "Progress",
  menus: [menu("objective", objectives)],
  draw({ objective }, { view }) {
    const all = contest.trials.filter(({ canWin }) => canWin);
    const trials = passing(all, view);
    if (!trials.length) return { caption: ["No trial has a value."] };
    const place = (trial) => [trial.number, trial.means[objective.index]];
    const first = most(all.map(({ rungsAbove }) => rungsAbove));
    let best = -Infinity;
    const record = trials
      .filter(({ rungsAbove }) => rungsAbove === first)
      .map(place)
      .map(([trial, value]) => [trial, (best = Math.max(best, value))]);
    const rungs = distinct(trials.map(({ rungsAbove }) => rungsAbove)).sort((a, b) => b - a);
    const looks = rungs.map((rung) => ({
      mark: shapeOf(rung),
      color: levelColor(
        Math.max(0, budgets.levels.indexOf(budgetName(rung))),
        budgets.levels.length,
      ),
      label: halved ? budgetName(rung) : "a trial",
    }));
    const lost = contest.trials.length - all.length;
    return {
      key: [
        ...looks,
        {
          mark: "line",
          color: GRAY,
          label: `best so far${first ? ` at ${budgetName(first)}` : ""}`,
        },
      ],
      caption: [
        `Each trial's ${objective.title}.`,
        lost && `Not shown: ${count(lost, "trial")} that failed, diverged or did not learn.`,
      ],
      hint: "Choose a point to see its run.",
      height: HEIGHT,
      chart: {
        xAxis: numberAxis("trial", { minInterval: 1 }),
        yAxis: axisOf(objective, trials, UPRIGHT),
        series: [
          { type: "line", step: "end", showSymbol: false, silent: true, color: GRAY, data: record },
          ...rungs.map((rung, i) =>
            dots(
              trials.filter(({ rungsAbove }) => rungsAbove === rung),
              place,
              {
                symbol: looks[i].mark,
                color: looks[i].color,
              },
            ),
          ),
        ],
      },
    };
  },
};

export const front = objectives.length > 1 &&
  contest.winners.length && {
    id: "the-front",
    title: "The front",
    menus: [],
    draw(_, { view }) {
      const rung = contest.winners[0].rungsAbove;
      const others = passing(contest.trials, view).filter((t) => t.canWin && t.rungsAbove === rung);
      const winners = passing(contest.winners, view);
      const all = [...others, ...winners];
      if (!all.length) return { caption: ["No trial has a value."] };
      const place = ({ means }) => means.slice(0, 2);
      return {
        key: [
          { mark: "circle", color: kind(1), label: "on the front" },
          { mark: "circle", color: GRAY, label: "other trials" },
        ],
        caption: [`Across is ${objectives[0].title}, and up is ${objectives[1].title}.`],
        hint: "Choose a point to see its run.",
        height: HEIGHT,
        chart: {
          xAxis: axisOf(objectives[0], all),
          yAxis: axisOf(objectives[1], all, UPRIGHT),
          series: [dots(others, place, { color: GRAY }), dots(winners, place, { color: kind(1) })],
        },
      };
    },
  };

export const importance = contest?.importances.length && {
  id: "importance",
  title: "Importance",
  menus: [menu("objective", objectives)],
  draw({ objective }, { view, width }) {
    const bars = contest.importances
      .filter((weight) => weight.objective === objective.name)
      .sort((a, b) => b.share - a.share)
      .map(({ parameter, share }) => [titleOf(parameter), share]);
    if (!bars.length) return { caption: ["This objective does not vary."] };
    return {
      ...shareBars(width, "share", bars),
      caption: [
        `How much ${objective.title} changes with each parameter over the whole of the ranges, in a model fitted to the trials. It is a rough guide, and has no interval.`,
        view.conditions.length && "The model was fitted to every trial, so no filter changes it.",
      ],
    };
  },
};
