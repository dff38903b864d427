// Samples that are images, as in the paper's Figure 2: a strip for each run, below the real ones.
import { pictures } from "data/findings";
import { cut, drawing, LINE, paragraph, shape, stack, text } from "figures/svg";

const LARGEST_TILE = 128;

/** The caption of a run that is compared with no other. */
export const GENERATED = "generated";

const REAL_CAPTIONS = {
  "": "real",
  mean: "real: the mean of each class",
  spread: "real: how much each pixel varies within the class",
};

const KIND_CAPTIONS = {
  drawn: "some of the samples",
  original: "real validation rows",
  "with gaps": "the same, with the hidden part in blue",
  completed: "as the network completed them",
};

function sheetCaption(caption, { title }, picture) {
  if (title)
    return KIND_CAPTIONS[title] ?? (caption === GENERATED ? title : `${caption}: ${title}`);
  const isMean = picture.sheets.some((other) => other.title === "drawn");
  return isMean ? `${caption}: the mean of each class's samples` : caption;
}

const rowsOf = ({ labels, across }) => Math.ceil(labels.length / across);

/** Its height over its width. Each tile has one pixel around it. */
const aspectOf = (sheet) =>
  (rowsOf(sheet) * (sheet.height + 1) + 1) / (sheet.across * (sheet.width + 1) + 1);

function strip(sheet, width, isLabelled) {
  const { across, labels, png } = sheet;
  const step = Math.min(width / across, LARGEST_TILE);
  const height = step * across * aspectOf(sheet);
  const top = isLabelled && rowsOf(sheet) === 1 ? LINE - 2 : 0;
  return drawing(
    width,
    top + height + 4,
    top &&
      labels.map((label, i) =>
        text((i + 0.5) * step, top / 2 - 1, cut(label, step), { "text-anchor": "middle" }),
      ),
    shape("image", {
      "xlink:href": `data:image/png;base64,${png}`,
      y: top,
      width: step * across,
      height,
      // The attribute is for editors of drawings, and the style for browsers.
      "image-rendering": "optimizeSpeed",
      style: "image-rendering: pixelated",
    }),
  );
}

function brightnessNote(panels) {
  if (pictures.brightness === "STRETCHED") return "Each image has its own brightness scale.";
  return panels.some(({ real }) => real)
    ? "All images have the brightness scale of the real ones."
    : "Images of one kind share a brightness scale.";
}

/** Mosaics of many rows go side by side, or else one would fill the screen. */
function arranged(blocks, isTall, width) {
  const across = isTall ? Math.min(blocks.length, Math.max(1, Math.floor(width / 230))) : 1;
  const step = (width + 12) / across;
  const drawn = blocks.map((block) => block(step - 12));
  const lines = Array.from({ length: Math.ceil(drawn.length / across) }, (_, line) => {
    const beside = drawn.slice(line * across, (line + 1) * across);
    return drawing(
      width,
      Math.max(...beside.map(({ attrs }) => attrs.height)),
      beside.map(({ children }, i) =>
        shape("g", { transform: `translate(${i * step} 0)` }, children),
      ),
    );
  });
  return stack(width, lines);
}

export function sheets(panels, width) {
  // Runs are compared on their first kind of sample.
  const kinds = panels.length > 1 ? 1 : Infinity;
  const rows = panels.flatMap(({ caption, picture, real, absence }, i) => {
    const isNewData = real !== panels[i - 1]?.real;
    const own = picture?.sheets.slice(0, kinds) ?? [];
    return [
      ...(isNewData ? (real?.sheets ?? []) : []).map((sheet, k) => [
        REAL_CAPTIONS[sheet.title],
        sheet,
        !k,
      ]),
      ...own.map((sheet) => [sheetCaption(caption, sheet, picture), sheet, !real && !sheet.title]),
      ...(own.length ? [] : [[`${caption}: ${absence}`]]),
    ];
  });
  const blocks = rows.map(
    ([caption, sheet, isLabelled]) =>
      (room) =>
        stack(room, [paragraph(caption, room), sheet && strip(sheet, room, isLabelled)]),
  );
  const isTall = rows.some(([, sheet]) => sheet && aspectOf(sheet) > 0.5) && !panels[0].real;
  return { picture: arranged(blocks, isTall, width), caption: [brightnessNote(panels)] };
}
