// The controls that narrow the runs which the figures and the table show.
import { facets } from "data/dimensions";
import { runs, scores } from "data/findings";
import { least, most } from "data/lists";
import { valuesOf } from "data/view";
import { count, listed, number, thousands } from "data/words";
import {
  bound,
  boundKeys,
  facetKey,
  FILTER_KEYS,
  labelsOf,
  onChange,
  scene,
  set,
  toggle,
} from "page/choices";
import { byId, definitions, folded, html, note, replace } from "page/dom";

/** Calls `show` now and after every change. Controls are updated in place, so they keep the focus. */
function kept(element, show) {
  show(element);
  onChange(() => show(element));
  return element;
}

const chips = (facet) =>
  facet.labels.map((label) =>
    kept(html("button", { onclick: () => toggle(facetKey(facet), label) }, label), (button) =>
      button.setAttribute("aria-pressed", labelsOf(facet).includes(label)),
    ),
  );

function limits(score) {
  const values = valuesOf(runs, score);
  return boundKeys(score).map((key, end) => {
    const input = html("input", {
      type: "number",
      step: "any",
      name: key,
      "aria-label": `${end ? "highest" : "lowest"} ${score.title}`,
      placeholder: number((end ? most : least)(values)),
      onchange: () => set({ [key]: input.value ? [input.value] : [] }),
    });
    onChange((keys) => (keys?.includes(key) ?? true) && (input.value = bound(key) ?? ""));
    input.value = bound(key) ?? "";
    return [end && " to ", input];
  });
}

export const filters = () => [
  note("Choose levels to keep only their runs. Every figure follows."),
  html(
    "div",
    { class: "facets" },
    facets.map((facet) =>
      html(
        "div",
        { role: "group", "aria-label": facet.title },
        html("span", {}, facet.title),
        chips(facet),
      ),
    ),
  ),
  scores.length &&
    folded("By score", definitions(scores.map((score) => [score.title, limits(score)]))),
];

/** Stays in sight while a filter is on, so that no figure is mistaken for the whole sweep. */
export function filterNotice() {
  const words = html("span", { "aria-live": "polite" });
  const clear = () => {
    byId("filter").querySelector("button, summary").focus({ preventScroll: true });
    set(Object.fromEntries(FILTER_KEYS.map((key) => [key, []])));
  };
  return kept(
    html("div", { id: "notice" }, words, html("button", { onclick: clear }, "Show all")),
    (notice) => {
      const { view } = scene();
      notice.hidden = !view.conditions.length;
      replace(
        words,
        `${thousands(view.runs.length)} of ${count(runs.length, "run")}: those with ${listed(view.conditions)}.`,
      );
    },
  );
}
