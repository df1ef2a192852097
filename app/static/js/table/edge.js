// The forest's edge: the meadow that it can still grow into, and a hedge where it no longer can.
// Edges are numbered clockwise from the top, as in the rules.

import { SIZE, translation, turned } from "./drawing.js";
import { escaped, fill, words } from "./state.js";

export const VERGE = 12; // around a plot, for the hedge to stand in

const corners = ([west, north, east, south]) => [west, north, east + 1, south + 1].map((line) => line * SIZE);

export function meadow({ boxes }) {
  return boxes.map(corners).map(([left, top, right, bottom]) => {
    const size = `x="${left}" y="${top}" width="${right - left}" height="${bottom - top}"`;
    const rows = Array.from({ length: (bottom - top) / SIZE - 1 }, (_, n) => `M${left} ${top + (n + 1) * SIZE}H${right}`);
    const columns = Array.from({ length: (right - left) / SIZE - 1 }, (_, n) => `M${left + (n + 1) * SIZE} ${top}V${bottom}`);
    return `<g><rect ${size} rx="4"/><path d="${[...rows, ...columns].join("")}"/></g>`;
  });
}

/** Each is one line, stroked five ways. Those not among `standing` are the staged card's doing. */
export function hedges({ boxes: [box], fixed }, standing) {
  const [left, top, right, bottom] = corners(box);
  const gap = VERGE / 2;
  const across = (y) => `M${left - gap} ${y}H${right + gap}`;
  const down = (x) => `M${x} ${top - gap}V${bottom + gap}`;
  const lines = [across(top - gap), down(right + gap), across(bottom + gap), down(left - gap)];
  return fixed.map((edge) => {
    const line = `<path d="${lines[edge]}"/>`;
    const kind = standing.includes(edge) ? "hedge" : "hedge new";
    return `<g class="${kind}">${line.repeat(5)}</g>`;
  });
}

/** A sign where an animal's trail stops for good. */
export function deadEnd(animal) {
  const { cell, exit } = animal.ways.at(-1) ?? { cell: animal.cell, ...turned(animal) };
  const [x, y] = [[50, 0], [100, 50], [50, 100], [0, 50]][exit];
  const sign = '<circle r="10.5"/><path d="M-4-4 4 4M4-4-4 4"/>';
  return `<g class="dead-end" transform="${translation(cell)}translate(${x} ${y})">${sign}</g>`;
}

/** "3 × 2 of 4 × 4" */
export function extent({ bounds: [west, north, east, south], shapes }) {
  const sized = (shape) => shape.join("\u00a0×\u00a0");
  const [one, other] = shapes.map(sized);
  const full = other ? fill(words().or, { one, other }) : one;
  return `<span>${escaped(fill(words().extent, { now: sized([east - west + 1, south - north + 1]), full }))}</span>`;
}
