// The first screen: what was found, what may mislead, and what was swept.
import { causes } from "data/causes";
import { axes, budgets, everyAxis, halved, sampled, seeds } from "data/dimensions";
import {
  catalog,
  contest,
  details,
  header,
  headlines,
  parameterNamed,
  pictures,
  points,
  runs,
} from "data/findings";
import { best, objectiveTitle } from "data/leaders";
import { distinct, groupBy, groups, known } from "data/lists";
import { everything } from "data/view";
import {
  capital,
  count,
  direction,
  levelText,
  listed,
  thousands,
  WARNING_MEANINGS,
  WARNINGS,
} from "data/words";
import { command, folder } from "page/commands";
import { code, definitions, html, note, warning } from "page/dom";

const MOST_LEVELS = 10;

export const warningText = (word) => [
  `${WARNINGS[word]} (`,
  code(word),
  `): ${WARNING_MEANINGS[word]}.`,
];

export function totals() {
  const data = parameterNamed("dataset")?.texts ?? [];
  const settings = distinct(everything.spots.map(({ place }) => place.levels.join())).length;
  const stored = halved ? settings : distinct(runs.map(({ setting }) => setting)).length;
  return html(
    "p",
    {},
    `${count(runs.length, "run")} of ${count(stored, "setting")}${data.length === 1 ? ` on ${data[0]}` : ""}.`,
    runs.length > 0 && !runs.some((run) => run.diverged) && " None diverged.",
  );
}

/** Names the levels that all the diverged runs share. */
function divergence() {
  const fallen = points.filter(({ run }) => run.diverged);
  const many = runs.filter((run) => run.diverged).length;
  if (!many) return null;
  if (many === runs.length) {
    return warning(
      html("strong", {}, "Every run diverged."),
      ` For example: ${details[runs[0].id].message}`,
    );
  }
  const shared = axes.flatMap((axis) => {
    const levels = distinct(fallen.map(axis.levelOf));
    return levels.length === 1 ? [`${axis.title} = ${levelText(levels[0])}`] : [];
  });
  return warning(
    `${count(many, "run")} diverged${shared.length ? `, ${many > 1 ? "all " : ""}with ${listed(shared)}` : ""}.`,
  );
}

export const warnings = () => [
  header.missing &&
    warning(
      html("strong", {}, "The sweep is unfinished."),
      ` ${thousands(header.missing)} of its ${count(header.missing + runs.length, "run")} ${header.missing > 1 ? "are" : "is"} not stored`,
      header.failed ? `, and ${header.failed} of those failed; see the table failures.` : " yet.",
    ),
  divergence(),
  [
    ...groupBy(
      runs.flatMap((run) => run.warnings),
      (word) => word,
    ),
  ].map(([word, marked]) => warning(`${count(marked.length, "run")} `, warningText(word))),
  header.standIn && warning(header.standIn),
  pictures.withheld &&
    note(
      "The samples of very small classes are left out, since they could give away real rows. A sweep with ",
      code("keep_examples = true"),
      " shows them.",
    ),
];

const sentence = (parts) =>
  html(
    "p",
    {},
    parts.map((part) => (part.strong ? html("strong", {}, part.strong) : part)),
  );

export function answer() {
  const sentences = [...causes(), ...best()];
  const hasIntervals = groups(points, ({ place }) => place).some((there) => there.length > 1);
  return [
    sentences.map(sentence),
    sentences.length && hasIntervals && note("In brackets are 95% intervals over seeds."),
    contest?.winners.length && [
      note("The best of many is optimistic, so score it again with other seeds:"),
      command(
        "again",
        `./submit.sh repeat ${folder} ${contest.winners[0].run} 'grid.seed=[101,102,103]'`,
      ),
    ],
  ];
}

/** What a term means, and which way is better. */
export const meaning = (term) => `${capital(known([term.help, direction(term)]).join("; "))}.`;

function levelList(levels) {
  const [first, last] = [levels[0], levels.at(-1)].map(levelText);
  return levels.length > MOST_LEVELS
    ? `${levels.length} values from ${first} to ${last}`
    : levels.map(levelText).join(", ");
}

const explained = ({ title, help }, values) => [
  title,
  [values, help && html("small", {}, `${capital(help)}.`)],
];

function swept() {
  const rangeOf = ({ name, levels }) =>
    contest?.ranges[contest.parameters.indexOf(name)] ?? levelList(levels);
  const objectives = contest?.objectives.map(objectiveTitle);
  return [
    ...(objectives ? [["objective", `${listed(objectives)}; higher is better`]] : []),
    ...everyAxis.map((axis) => explained(axis, levelList(axis.listed))),
    ...sampled.map((each) => explained(each, rangeOf(each))),
    ...(halved ? [explained(budgets, budgets.levels.join(", then "))] : []),
    ...(catalog.seeded && runs.length ? [explained(seeds, levelList(seeds.levels))] : []),
    ...(contest?.informers ? [["helped by", count(contest.informers, "stored setting")]] : []),
  ];
}

export const scoreTerms = () =>
  known(headlines).length && [
    html("h2", {}, "The scores"),
    definitions(known(headlines).map((score) => [score.title, meaning(score)])),
  ];

export const varied = () =>
  swept().length && [html("h2", {}, "What was varied"), definitions(swept())];
