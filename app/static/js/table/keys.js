// The keyboard. Each key presses what a finger would, so the two cannot drift apart.

import { cellsOf, giveTabStop } from "./boards.js";
import { byId, coordinates } from "./state.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const BUTTONS = {
  1: "table-offer-0",
  2: "table-offer-1",
  3: "table-offer-2",
  4: "table-offer-3",
  r: "turn",
  c: "confirm",
};

/** The nearest cell in a direction. A forest may have gaps, and they must not stop the way. */
function neighbour(from, [dx, dy]) {
  const [x, y] = coordinates(from.dataset.cell);
  const distance = (cell) => {
    const [toX, toY] = coordinates(cell.dataset.cell);
    const ahead = (toX - x) * dx + (toY - y) * dy;
    return ahead > 0 ? ahead + 10 * Math.abs((toX - x) * dy + (toY - y) * dx) : Infinity;
  };
  const ahead = cellsOf(from.closest(".board")).filter((cell) => distance(cell) < Infinity);
  return ahead.sort((one, other) => distance(one) - distance(other))[0];
}

/** On a layout with no Latin letters, a key counts as the one in its place on an English one. */
const letterOf = ({ key, code }) => (/^\w$/.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!byId("table") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.closest("dialog, input, textarea, select")) return;
  const cell = target.closest(".board [data-cell]");
  const button = byId(BUTTONS[letterOf(event)]);
  if (cell && key in ARROWS) {
    const next = neighbour(cell, ARROWS[key]) ?? cell;
    giveTabStop(cell.closest(".board"), next.dataset.cell);
    next.focus();
  } else if (cell && (key === "Enter" || key === " ")) {
    cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (key === "Escape") {
    document.querySelector('.offer[aria-pressed="true"]')?.click();
  } else if (button && !event.repeat) {
    button.click();
  } else return;
  event.preventDefault();
});
