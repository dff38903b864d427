// Which settings did best, in sentences of the form that causes.js describes.
import { budgetName, describe, describeInFull, dimensions, halved } from "data/dimensions";
import { contest, findings, headlines, runWithId, scoreNamed, settings } from "data/findings";
import { distinct, groupBy, known, largest } from "data/lists";
import { everything } from "data/view";
import { BARRED, count, interval, listed, number, strong } from "data/words";

const MOST_WINNERS = 4;
const MOST_DATA_SETS = 3;

const ranking = known(headlines);

const scoresOf = (spot, some = ranking) =>
  listed(
    some
      .filter((score) => spot.estimate(score).n)
      .map((score) => `${score.title} ${interval(spot.estimate(score))}`),
  );

function survivors({ runs }) {
  const diverged = runs.filter((run) => run.diverged).length;
  return diverged ? ` That is without ${diverged} of its ${runs.length} runs, which diverged.` : "";
}

/** How many others the seeds' scatter cannot tell from the best. */
function rivals(best, score) {
  const { mean, low } = best.estimate(score);
  const close = distinct(
    othersOnItsData(best)
      .filter((spot) => spot.run.setting.eligible && spot.estimate(score).n)
      .filter((spot) => spot.estimate(score).mean >= (low ?? mean))
      .map(({ run }) => run.setting),
  ).length;
  return close ? ` On ${score.title}, ${count(close, "other setting")} may be as good.` : "";
}

const othersOnItsData = ({ run: { setting } }) =>
  everything.spots.filter(
    ({ run }) => run.setting !== setting && run.setting.data === setting.data,
  );

function leaders() {
  const leads = headlines.flatMap((score, i) =>
    findings.settings.leaders[i].slice(0, MOST_DATA_SETS).map((index) => ({ score, index })),
  );
  if (!leads.length) return [[`No setting is best: each diverged, or ${BARRED}.`]];
  return [...groupBy(leads, ({ index }) => settings[index])].map(([setting, its], i) => {
    const spot = everything.spots.find(({ run }) => run.setting === setting);
    const leading = its.map(({ score }) => score);
    if (!othersOnItsData(spot).length)
      return [
        "The setting ",
        strong(describe(spot)),
        ` scores ${scoresOf(spot)}.${survivors(spot)}`,
      ];
    return [
      `The best setting for ${listed(leading.map(({ title }) => title))}`,
      findings.settings.data.length > 1 ? " on its data is " : " is ",
      strong(i ? describe(spot) : describeInFull(spot)),
      `. It scores ${scoresOf(spot)}.${survivors(spot)}${leading.map((score) => rivals(spot, score)).join("")}`,
    ];
  });
}

export const objectiveTitle = (objective) => scoreNamed(objective)?.title ?? objective;

function winners() {
  const { objectives, finished } = contest;
  const spots = contest.winners.map(({ run }) =>
    everything.spots.find(({ runs }) => runs.includes(runWithId(run))),
  );
  if (!known(spots).length) return [["No setting won: each failed or did not learn."]];
  const sentence = (spot, i) => {
    const { means, runs, rungsAbove } = contest.winners[i];
    const formulas = objectives.flatMap((name, k) =>
      scoreNamed(name)
        ? []
        : [objectives.length > 1 ? `${name} = ${number(means[k])}` : number(means[k])],
    );
    const shown = distinct([...known(objectives.map(scoreNamed)), ...ranking]);
    return [
      strong(describeInFull(spot)),
      `. Over ${count(runs, "run")}${halved ? ` of ${budgetName(rungsAbove)}` : ""} it scores `,
      `${[...formulas, scoresOf(spot, shown)].join(", with ")}.`,
    ];
  };
  const lead = `The best setting${finished ? "" : " so far"} for `;
  const goals = objectives.map(objectiveTitle);
  if (spots.length === 1) return [[`${lead}${listed(goals)} is `, ...sentence(spots[0], 0)]];
  const bestAt = (k) => contest.winners.indexOf(largest(contest.winners, ({ means }) => means[k]));
  return [
    [
      strong(`${spots.length} settings`),
      ` make the front: no other beats them on ${listed(goals)} at once.`,
    ],
    ...goals
      .slice(0, MOST_WINNERS)
      .flatMap((goal, k) =>
        spots[bestAt(k)] ? [[`${lead}${goal} is `, ...sentence(spots[bestAt(k)], bestAt(k))]] : [],
      ),
  ];
}

/** Which settings did best. */
export function best() {
  if (!ranking.length) return [];
  if (contest) return winners();
  if (dimensions.length) return leaders();
  const [only] = everything.spots;
  return [["The one setting scores ", strong(scoresOf(only)), `.${survivors(only)}`]];
}
