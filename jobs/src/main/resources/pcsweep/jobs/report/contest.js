// What a search or halving found: its winners, how it got there, and which parameters matter.
import { choose } from "chosen";
import { count, findings, header, number, percent, runs } from "data";
import { definitions, html, menu, note } from "dom";
import { rows } from "effects";
import { chart, figure, GRAY, INK, kind, numberAxis, UPRIGHT } from "figure";

export const { contest } = findings;
const MOST_LISTED = 8;

const runOf = (trial) => runs.find(({ id }) => id === trial.run);
const choices = (trial) => contest.parameters.map((name, i) => [name, trial.choices[i]]);
const means = (trial) => contest.objectives.map((name, i) => [name, number(trial.means[i])]);
const inWords = (pairs, verb) => pairs.map((pair) => pair.join(verb)).join(", ");
const canWin = (trial) => trial.learned && trial.means.length > 0;
const rungName = (above) => (above ? `${count(above, "rung")} below full length` : "full length");

const objectiveMenu = () =>
  menu(
    "objective",
    contest.objectives.map((name, i) => [i, name]),
  );

export const winningRun = () => contest?.winners.map(runOf).find(Boolean);

export function verdict() {
  const { winners, objectives, finished, ranges, parameters, informers } = contest;
  if (!winners.length) return html("p", {}, "No winner: every setting failed or did not learn.");
  const lead =
    objectives.length > 1
      ? `No other setting beats ${winners.length > 1 ? `these ${winners.length}` : "this one"} on every objective`
      : `The best setting${finished ? "" : " so far"} is`;
  const item = (trial) =>
    html(
      "li",
      {},
      html("strong", {}, inWords(choices(trial), " = ")),
      `: ${inWords(means(trial), " is ")}, the mean of ${count(trial.runs, "run")}.`,
    );
  return [
    html("p", {}, `${lead}:`),
    html("ul", {}, winners.slice(0, MOST_LISTED).map(item)),
    winners.length > MOST_LISTED &&
      note(`The figure below shows the other ${winners.length - MOST_LISTED}.`),
    note(
      "Higher is better. The best of many is optimistic, so score it again with other seeds: ",
      html(
        "code",
        {},
        `./submit.sh repeat ${header.folder} ${winners[0].run} 'grid.seed=[101,102,103]'`,
      ),
    ),
    ranges.length && [
      note(
        `Searched${informers ? `, with the help of ${count(informers, "stored setting")}` : ""}:`,
      ),
      definitions(parameters.map((name, i) => [name, ranges[i]])),
    ],
  ];
}

const dot = (trial, value) => ({
  value,
  trial,
  tip: () => [["trial", String(trial.number)], ...choices(trial), ...means(trial)],
});

/** A series for each rung, since runs of different lengths do not compare. */
function byRung(trials, place) {
  const rungs = [...new Set(trials.map(({ rungsAbove }) => rungsAbove))].sort((a, b) => a - b);
  return rungs.map((above) => ({
    name: rungs.length > 1 || above ? rungName(above) : undefined,
    type: "scatter",
    color: kind(above),
    symbolSize: above ? 6 : 9,
    data: trials
      .filter(({ rungsAbove }) => rungsAbove === above)
      .map((trial) => dot(trial, place(trial))),
  }));
}

function plot(body, xAxis, yAxis, series) {
  const keyed = series.some(({ name }) => name);
  const instance = chart(body, keyed ? 330 : 300, {
    legend: { type: "scroll", textStyle: { color: INK } },
    grid: { left: 70, right: 22, top: keyed ? 40 : 16, bottom: 48 },
    xAxis,
    yAxis,
    series,
  });
  instance.on("click", ({ data }) => data.trial && runOf(data.trial) && choose(runOf(data.trial)));
}

export function progress(parent) {
  const objective = objectiveMenu();
  figure(parent, "Progress", [objective], (body) => {
    const i = objective.value();
    const trials = contest.trials.filter(canWin);
    if (!trials.length) return "No trial has a value.";
    const lowest = Math.max(...trials.map(({ rungsAbove }) => rungsAbove));
    let best = -Infinity;
    const record = trials
      .filter(({ rungsAbove }) => rungsAbove === lowest)
      .map((trial) => [trial.number, (best = Math.max(best, trial.means[i]))]);
    plot(
      body,
      numberAxis("trial", [], { minInterval: 1 }),
      numberAxis(contest.objectives[i], [], UPRIGHT),
      [
        ...byRung(trials, (trial) => [trial.number, trial.means[i]]),
        { type: "line", step: "end", showSymbol: false, silent: true, color: GRAY, data: record },
      ],
    );
    const lost = contest.trials.length - trials.length;
    return [
      `The line is the best so far${lowest ? " on the first rung" : ""}. `,
      lost && `Not shown: ${count(lost, "trial")} that failed, diverged or did not learn.`,
    ];
  });
}

export function front(parent) {
  if (contest.objectives.length < 2 || !contest.winners.length) return;
  const [x, y] = contest.objectives;
  figure(parent, "The front", [], (body) => {
    const rung = contest.winners[0].rungsAbove;
    const series = (name, color, trials) => ({
      name,
      color,
      type: "scatter",
      data: trials.map((trial) => dot(trial, trial.means.slice(0, 2))),
    });
    const others = contest.trials.filter((trial) => canWin(trial) && trial.rungsAbove === rung);
    plot(body, numberAxis(x), numberAxis(y, [], UPRIGHT), [
      series("other trials", GRAY, others),
      series("on the front", kind(1), contest.winners),
    ]);
    return "Up and to the right is better.";
  });
}

export function importance(parent) {
  if (!contest.importances.length) return;
  const objective = objectiveMenu();
  figure(parent, "Importance", [objective], (body) => {
    const name = contest.objectives[objective.value()];
    const shown = contest.importances
      .filter((weight) => weight.objective === name)
      .sort((a, b) => b.share - a.share);
    if (!shown.length) return "This objective does not vary.";
    rows(
      body,
      shown.map(({ parameter }) => parameter),
      numberAxis("share", [], { min: 0, max: 1, interval: 0.25 }),
      {
        type: "bar",
        color: kind(0),
        silent: true,
        label: {
          show: true,
          position: "right",
          color: INK,
          formatter: ({ value }) => percent(value),
        },
        data: shown.map(({ share }) => share),
      },
    );
    return `How much ${name} changes with each parameter over the whole of the ranges, in a model fitted to the trials. It is a rough guide, and has no interval.`;
  });
}
