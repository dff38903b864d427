// Every figure that applies to this sweep. A figure is an object with:
//   id, title
//   showsChoice  whether it changes with the chosen and the compared runs
//   menus  see menus.js
//   draw   takes the picks of its menus and a scene, and returns a drawn figure. It touches no page.
//
// A scene has the `view` of the filtered runs, the `chosen` point, the `compared` points, a `width`,
// and `live`, which is false for a file.
//
// A drawn figure has a `caption`, a list of sentences, and may have a `key`, a `hint` for the page
// alone, and either a `picture` or a `chart` for ECharts with its `height`. An item of a chart's
// series can have `tip`, which lists its facts, and `run`, which choosing it opens.
import { front, importance, progress } from "figures/contest";
import { curves } from "figures/curves";
import { effects, interaction, secondEffects, variance } from "figures/effects";
import { confusion, heatMap } from "figures/heat";
import { gallery, ownSamples } from "figures/samples";
import { response, tradeOff } from "figures/settings";

const applicable = (...figures) => figures.filter(Boolean);

/** By the id of the part of the page that shows them. */
export const figures = {
  gallery: applicable(gallery),
  search: applicable(progress, front, importance),
  settings: applicable(tradeOff, response),
  effects: applicable(effects, secondEffects, interaction),
  landscape: applicable(heatMap, variance),
  curves: applicable(curves),
  samples: applicable(ownSamples),
  confusion: applicable(confusion),
};
