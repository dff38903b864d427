// Puts the page together.
import { choose, panel } from "chosen";
import {
  count,
  findings,
  header,
  interval,
  listing,
  percent,
  runs,
  scoreName,
  scores,
  settings,
  signed,
  warning,
} from "data";
import { contest, front, importance, progress, verdict, winningRun } from "contest";
import { byId, html, replace } from "dom";
import { effects, effectsOn, variance } from "effects";
import { heatMap } from "heat";
import { runTable } from "runs";
import { samplesFigure } from "samples";
import { response, tradeOff } from "settings";

const { axis, entries } = findings.gallery;

function totals() {
  const warn = (words) => html("p", { class: "warning" }, words);
  const data = listing.fixed.dataset;
  const first = findings.details.byRun[runs[0]?.id];
  return [
    html(
      "p",
      {},
      html("strong", {}, count(header.runs, "run")),
      ` of ${count(header.settings, "setting")}${data ? ` on ${data}` : ""}. `,
      header.runs > 0 && !header.diverged && "None diverged. ",
      header.rungs > 1 && `Halving has run ${header.rungs} rungs.`,
    ),
    header.diverged &&
      warn(
        header.diverged < header.runs
          ? `${count(header.diverged, "run")} diverged.`
          : `Every run diverged. For example: ${first.message}`,
      ),
    Object.entries(header.warned).map(([word, n]) =>
      warn(`${count(n, "run")} marked ${warning(word)}.`),
    ),
    header.standIn && warn(header.standIn),
    header.missing &&
      warn(
        `Not stored yet: ${count(header.missing, "run")}${header.failed ? `, of which ${header.failed} failed; see the table failures` : ""}.`,
      ),
  ];
}

const reversal = ({ reversesWith }) =>
  reversesWith &&
  html(
    "span",
    { class: "warning" },
    `, but it reverses with ${reversesWith}; see the view simple_effects`,
  );

/** What the strongest axis does, or else the scores of the one setting. */
function answer() {
  const headlines = [scores.y, scores.x].filter((score) => scores.present.includes(score));
  const item = (score, words, caveat) =>
    html("li", {}, `${scoreName(score)} `, html("strong", {}, words), caveat);
  if (!axis) {
    return html(
      "ul",
      {},
      headlines.map((score) => item(score, interval(settings[0].scores[score]))),
    );
  }
  const share = findings.shares[scores.y][axis];
  const last = headlines
    .map((score) => [
      score,
      effectsOn(score).findLast((effect) => effect.axis === axis && effect.pairs),
    ])
    .filter(([, effect]) => effect);
  const { baseline, level, interval: [, low] = [] } = last[0]?.[1] ?? {};
  const same = last.filter(([, effect]) => effect.level === level);
  return [
    share != null &&
      html(
        "p",
        {},
        html("strong", {}, axis),
        ` is the strongest axis: it explains ${percent(share)} of the variance of ${scoreName(scores.y)}.`,
      ),
    same.length && [
      html(
        "p",
        {},
        `Going from ${baseline} to ${level}, all else equal${low == null ? "" : " (95% interval)"}:`,
      ),
      html(
        "ul",
        {},
        same.map(([score, effect]) =>
          item(score, interval(effect.interval, signed), reversal(effect)),
        ),
      ),
    ],
  ];
}

/** Gives a section a row of those figures that apply to this sweep. */
function section(id, ...figures) {
  const row = html("div", { class: "row" });
  byId(id).append(row);
  figures.forEach((add) => add(row));
  if (!row.children.length) row.remove();
}

replace(byId("totals"), totals());
if (runs.length) {
  replace(byId("answer"), contest ? verdict() : answer());
  samplesFigure(
    byId("gallery"),
    "Samples",
    entries.map(({ caption, run }) => ({ caption, run: runs.find(({ id }) => id === run) })),
    header.runs > 1 && scores.present.includes(scores.y) && !winningRun()
      ? `Shown is the median run by ${scoreName(scores.y)}${axis ? " at each level" : ""}.`
      : "",
  );
  if (contest) section("search", progress, front, importance);
  section("settings", ...(settings.length > 1 ? [tradeOff, response] : []));
  byId("settings").append(panel);
  section("effects", effects);
  section("landscape", heatMap, variance);
  runTable(byId("runs"));
  const firstRun = (quality) => runs.find((run) => settings[run.setting][quality]);
  choose(winningRun() ?? firstRun("front") ?? firstRun("eligible") ?? runs[0]);
}
document.querySelectorAll("section").forEach((part) => (part.hidden = part.children.length === 1));
