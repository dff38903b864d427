// What Findings.java wrote, with each number that stands for a thing replaced by the thing.
export const findings = JSON.parse(readFindings());
export const header = findings.header;
export const catalog = findings.catalog;
export const contest = findings.contest;
export const details = findings.details;
export const pictures = findings.pictures;

export const scores = findings.scores.held.map((term, index) => ({ ...term, index }));
export const scoreNamed = (name) => scores.find((score) => score.name === name);

/** The two scores by which runs are ranked. Either is undefined if no run has it. */
export const headlines = findings.scores.headlines.map(scoreNamed);

export const parameters = findings.settings.parameters.map(({ term, ...values }) => ({
  ...term,
  ...values,
}));
export const parameterNamed = (name) => parameters.find((parameter) => parameter.name === name);
export const varying = parameters.filter(({ texts }) => texts.length > 1);

export const settings = findings.settings.settings.map(([data, eligible, values]) => ({
  data: findings.settings.data[data],
  eligible,
  values,
}));

const valueNumber = (setting, parameter) => setting.values[varying.indexOf(parameter)] ?? 0;

/** It is empty where the parameter has no effect. */
export const textOf = (setting, parameter) => parameter.texts[valueNumber(setting, parameter)];
export const argumentOf = (setting, parameter) =>
  parameter.arguments[valueNumber(setting, parameter)] ?? "";

/** Where on the grid runs lie: a rung, of which 0 is full length, and a level on each axis. */
const places = catalog.places.map(([rung, ...levels]) => ({ rung, levels }));

export const runs = catalog.runs.map(([id, setting, seed, ending, at, values], index) => ({
  id,
  index,
  setting: settings[setting],
  seed: catalog.seeds[seed],
  ...catalog.endings[ending],
  places: at.map((place) => places[place]),
  values,
}));

const byId = new Map(runs.map((run) => [run.id, run]));
export const runWithId = (id) => byId.get(id);

/** Each run at each of its places. It has several where a parameter has no effect. */
export const points = runs.flatMap((run) => run.places.map((place) => ({ run, place })));

export const scoreOf = (run, score) => run.values[score.index];
