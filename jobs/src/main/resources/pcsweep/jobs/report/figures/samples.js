// Generated samples beside real ones: which runs to show, and in which form.
import { ranked } from "data/causes";
import { lineOf } from "data/contrasts";
import {
  axes,
  budgets,
  describe,
  describeInFull,
  dimensions,
  sampled,
  seeds,
} from "data/dimensions";
import { contest, headlines, pictures, runWithId, scoreOf } from "data/findings";
import { distinct, evenly, groups } from "data/lists";
import { columns } from "figures/columns";
import { menu } from "figures/menus";
import { planes, plots } from "figures/plots";
import { GENERATED, sheets } from "figures/sheets";

const MOST_STRIPS = 10;
const MOST_PLOTS = 6;
const MOST_PLOTTED_FEATURES = 3;
const MOST_UNNAMED_COLUMNS = 60;

const pictureOf = (run) => pictures.byRun[run.id];

/** The length of a run's samples, or 0 for images. One drawing holds only one form. */
const formOf = (run) =>
  pictureOf(run)?.vectors[0]?.values.length ?? (pictureOf(run)?.sheets.length ? 0 : undefined);

/**
 * What a drawing shows of one run: its `picture`, or why it is `absent`, beside what is `real`. A
 * plot has room for the `repeats` with other seeds too.
 */
const panelOf = (caption, { run }, repeats = [run]) => ({
  caption,
  data: run.setting.data,
  real: pictures.examples[run.setting.data],
  picture: pictureOf(run),
  absence: run.diverged ? "diverged" : "not in this page",
  repeats: repeats.map((each) => ({ diverged: each.diverged, picture: pictureOf(each) })),
});

function drawn(panels, plane, width) {
  const { data, picture, real } = panels.find((each) => each.picture?.vectors.length) ?? panels[0];
  const size = (picture?.vectors[0] ?? real?.vectors[0])?.values.length;
  if (!size) return sheets(panels, width);
  const isTable =
    size > MOST_PLOTTED_FEATURES &&
    (size <= MOST_UNNAMED_COLUMNS || pictures.features[data]?.length);
  return isTable ? columns(panels, width) : plots(panels, size, plane, width);
}

const withNote = (figure, ...notes) => ({ ...figure, caption: [...notes, ...figure.caption] });

/** The runs that differ from the chosen one only on an axis. */
function along(axis, { view, chosen }) {
  const line = lineOf(chosen, axis);
  const members = view.points
    .filter((point) => lineOf(point, axis) === line)
    .sort((a, b) => axis.levels.indexOf(axis.levelOf(a)) - axis.levels.indexOf(axis.levelOf(b)));
  const alike = members.filter(({ run }) =>
    [undefined, formOf(chosen.run) ?? formOf(run)].includes(formOf(run)),
  );
  const pictured = alike.filter(({ run }) => pictureOf(run));
  const room = formOf(chosen.run) ? MOST_PLOTS : MOST_STRIPS;
  const shown = evenly(alike.length > room && pictured.length > 1 ? pictured : alike, room);
  const repeatsOf = ({ place }) => view.spots.find((spot) => spot.place === place).runs;
  const held = dimensions.filter((other) => other !== axis);
  return {
    panels: shown.map((point) => panelOf(describeInFull(point, [axis]), point, repeatsOf(point))),
    notes: [
      shown.length > 1 && `Only ${axis.title} differs.`,
      held.length && `All have ${describe(chosen, held)}.`,
      shown.length < members.length && `Shown are ${shown.length} of its ${members.length} levels.`,
    ],
  };
}

/** Sampled points differ in every sampled parameter, so their captions give them all. */
function acrossSample({ view, chosen }) {
  const winners = new Set(contest?.winners.map(({ run }) => runWithId(run)));
  const judge = headlines[1];
  const peers = groups(view.points, ({ place }) => place)
    .map(([point]) => point)
    .filter(
      ({ run, place }) =>
        place.rung === chosen.place.rung && place !== chosen.place && pictureOf(run),
    )
    .filter(({ run }) => judge && scoreOf(run, judge) != null && (!contest || winners.has(run)))
    .sort((a, b) => scoreOf(b.run, judge) - scoreOf(a.run, judge));
  const shown = [chosen, ...evenly(peers, 3)];
  const telling = [...dimensions, budgets, seeds].filter(
    (each) => sampled.includes(each) || distinct(shown.map(each.levelOf)).length > 1,
  );
  const others = contest ? "winners" : `others from the highest ${judge?.title} to the lowest`;
  return {
    panels: shown.map((point) => panelOf(describe(point, telling) || GENERATED, point)),
    notes: [shown.length > 1 && `The chosen run, and then ${others}.`],
  };
}

const hasSamples = Object.values(pictures.byRun).some(
  ({ sheets: images, vectors }) => images.length + vectors.length,
);

export const gallery = hasSamples && {
  id: "samples",
  title: "Samples",
  showsChoice: true,
  menus: [
    menu(
      "along",
      ranked.filter((each) => axes.includes(each)),
    ),
    menu("features", planes),
  ],
  draw({ along: axis, features }, scene) {
    const { panels, notes } = axis ? along(axis, scene) : acrossSample(scene);
    const alone = panels.length === 1 && !sampled.length && !axis;
    const repeats = scene.view.spots.find(({ place }) => place === scene.chosen.place).runs;
    const figure = drawn(
      alone ? [panelOf(GENERATED, scene.chosen, repeats)] : panels,
      features,
      scene.width,
    );
    const seed = axis || alone ? `The seed is ${scene.chosen.run.seed}.` : "";
    return withNote(figure, ...notes, seeds.levels.length > 1 && !figure.hasRepeats && seed);
  },
};

export const ownSamples = hasSamples && {
  id: "its-samples",
  title: "Its samples",
  showsChoice: true,
  menus: [menu("features", planes)],
  draw: ({ features }, { chosen, width }) =>
    pictureOf(chosen.run)
      ? withNote(drawn([panelOf(GENERATED, chosen)], features, width), `Of run ${chosen.run.id}.`)
      : {
          caption: [
            "The page has no room for this run's samples. The command generate draws them.",
          ],
        },
};
