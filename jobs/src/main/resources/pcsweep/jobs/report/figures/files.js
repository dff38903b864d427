// What `report --figures` runs: each figure as the page first shows it, handed to FigureFiles.java.
import { findings } from "data/findings";
import { everything } from "data/view";
import { figures } from "figures/all";
import { fileOf } from "figures/file";
import { picksOf } from "figures/menus";

const chosen = everything.points.find(({ run }) => run.id === findings.gallery.opening);
const scene = { view: everything, chosen, compared: [] };

for (const figure of chosen ? Object.values(figures).flat() : []) {
  const picks = picksOf(figure, ({ initial }) => initial);
  const svg = fileOf(figure, picks, scene);
  if (svg) host.write(`${figure.id}.svg`, svg);
}
