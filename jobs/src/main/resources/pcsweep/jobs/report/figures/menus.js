// The choices that a figure offers. Each choice has a `name` for the address and a `title` to show.
import { headlines, scores } from "data/findings";

export const menu = (label, choices, initial) => ({
  label,
  choices,
  initial: choices.includes(initial) ? initial : choices[0],
});

export const scoreMenu = (initial = headlines[1]) => menu("score", scores, initial);

/** What a figure's `draw` is given: the pick of each menu, under its label. */
export const picksOf = (figure, pick) =>
  Object.fromEntries(figure.menus.map((each) => [each.label, pick(each)]));
