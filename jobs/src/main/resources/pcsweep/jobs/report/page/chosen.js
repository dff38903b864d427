// The run that the reader has chosen: its parameters, its scores and the command that repeats it.
import { budgets, dimensions, followers, halved, inOrder, levelsOf } from "data/dimensions";
import { details, parameters, scoreOf, scores } from "data/findings";
import { everything } from "data/view";
import { interval, levelText, number } from "data/words";
import { set } from "page/choices";
import { command, repeatCommand } from "page/commands";
import { code, definitions, folded, html, note, replace, warning } from "page/dom";
import { warningText } from "page/opening";

const shared = parameters.filter(({ texts }) => texts.length === 1);

function seedButtons(current, runs) {
  const bySeed = new Map(runs.map((run) => [run.seed, run]));
  return inOrder([...bySeed.keys()]).map((seed) =>
    html(
      "button",
      {
        id: `seed-${seed}`,
        "aria-pressed": seed === current.seed,
        class: bySeed.get(seed).diverged && "warning",
        onclick: () => set({ run: [bySeed.get(seed).id] }),
      },
      seed,
      bySeed.get(seed).diverged && " ×",
    ),
  );
}

/** A line may break before an interval's brackets, but never inside them. */
const unbroken = (words) =>
  words.split(/ (?=\()/).map((part) => [html("span", { class: "number" }, part), " "]);

function scoreTable(run, spot) {
  const pooled = spot.runs.length > 1;
  const row = (tag, cells) =>
    html(
      "tr",
      {},
      cells.filter(Boolean).map((cell) => html(tag, {}, cell)),
    );
  const shown = scores.filter((score) => spot.estimate(score).n);
  return (
    shown.length &&
    html(
      "table",
      { class: "scores" },
      row("th", ["score", "this run", pooled && "all seeds (95% interval)"]),
      shown.map((score) =>
        row("td", [
          html("span", { title: score.help }, score.title),
          unbroken(number(scoreOf(run, score))),
          pooled && unbroken(interval(spot.estimate(score))),
        ]),
      ),
    )
  );
}

/** Returns the parts of the panel, and a function that fills them. */
export function chosenRun() {
  const [facts, table, own, repeat] = [html("div"), html("div"), html("div"), html("div")];
  const others = folded(
    "Its other parameters",
    own,
    definitions(shared.map(({ title, texts }) => [title, levelText(texts[0])])),
  );
  function show({ chosen, view }) {
    if (!chosen) {
      [table, own, repeat].forEach((part) => replace(part));
      return replace(facts, note("No run passes the filter."));
    }
    const { run, place } = chosen;
    const spotIn = ({ spots }) => spots.find((spot) => spot.place === place);
    replace(
      facts,
      html("h2", {}, "Run ", code(run.id)),
      run.diverged && warning(`Diverged. ${details[run.id]?.message ?? ""}`),
      run.warnings.map((word) => warning("It ", warningText(word))),
      definitions([
        ...levelsOf(chosen, [...dimensions, ...(halved ? [budgets] : [])]),
        ["seed", seedButtons(run, spotIn(view).runs)],
      ]),
    );
    replace(own, definitions(levelsOf(chosen, followers)));
    replace(table, scoreTable(run, spotIn(everything)));
    replace(repeat, html("h3", {}, "To repeat it"), command("command", repeatCommand(run)));
  }
  return { facts, table, others, repeat, show };
}
