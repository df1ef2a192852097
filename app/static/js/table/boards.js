// The forests: which one is in front, its free cells, and the staged move drawn over it.

import { light } from "./lighting.js";
import { byId, coordinates, fill, listed, offers, setMarkup, words } from "./state.js";

const SIZE = 100; // of a card, in the drawing's units

export const boardOf = (seat) => byId(`board-${seat}`);

/** The element for a cell that is in sight: the preview's animals hide the forest's own. */
export const cellsOf = (board) =>
  [...board.querySelectorAll("[data-cell]")].filter(
    (cell) => !cell.closest(".previewed .laid .animals, .previewed .animals [data-staged]"),
  );

export function drawBoards(game, stage, { shown, lit }) {
  for (const board of document.querySelectorAll(".board")) {
    const { seat } = board.dataset;
    board.classList.toggle("shown", seat === shown);
    board.classList.toggle("to-move", seat === game.toMove);
    board.querySelector(".tab").setAttribute("aria-pressed", seat === shown);
    const mine = seat === game.me;
    const free = mine ? listed(board.querySelector(".laid").dataset.free) : [];
    frame(board, free);
    drawFree(board, free, stage);
    drawStaged(board, game, mine && stage.chosen.cell ? stage : null);
    light(board, lit?.seat === seat && lit.cell);
    giveTabStop(board);
  }
  drawSums(shown, shown === game.me ? stage.markup("sums") : "");
  light(document.querySelector(".stores"), lit?.seat === shown && lit.cell);
  offerZoom();
}

/** Sizes a board to hold its cards and the cells where it can grow. */
function frame(board, free) {
  const cards = [...board.querySelectorAll(".laid [data-cell]")].map((card) => card.dataset.cell);
  const cells = [...cards, ...free].map(coordinates);
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [west, north] = [Math.min(...xs), Math.min(...ys)];
  const [columns, rows] = [Math.max(...xs) - west + 1, Math.max(...ys) - north + 1];
  const plot = board.querySelector(".plot");
  plot.style.setProperty("--columns", columns);
  plot.style.setProperty("--rows", rows);
  const box = [west, north, columns, rows].map((length) => length * SIZE).join(" ");
  for (const layer of plot.querySelectorAll("svg")) layer.setAttribute("viewBox", box);
}

/** The cell under a tap, whether or not anything is drawn there. */
export function cellAt(board, { clientX, clientY }) {
  const toDrawing = board.querySelector(".overlay").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toDrawing);
  return `${Math.floor(x / SIZE)},${Math.floor(y / SIZE)}`;
}

function translation(cell) {
  const [x, y] = coordinates(cell);
  return `transform="translate(${x * SIZE} ${y * SIZE})"`;
}

function drawFree(board, free, stage) {
  const layer = board.querySelector(".free");
  const shapes = '<rect width="100" height="100"/><rect x="6" y="6" width="88" height="88" rx="8"/>';
  const button = (cell) => `<g role="button" data-cell="${cell}" ${translation(cell)}>${shapes}</g>`;
  setMarkup(layer, free.map(button).join(""));
  layer.classList.toggle("inviting", Boolean(stage.chosen.pick));
  layer.classList.toggle("known", Boolean(stage.outlook));
  for (const element of layer.children) {
    const { cell } = element.dataset;
    const [x, y] = coordinates(cell);
    const staged = cell === stage.chosen.cell;
    const refusal = staged ? stage.tried?.refusal : stage.refusalAt(cell);
    element.classList.toggle("taken", staged);
    element.classList.toggle("refused", Boolean(refusal));
    const label = fill(staged ? words().staged : words().free, { x, y });
    element.setAttribute("aria-label", refusal ? `${label} ${refusal}` : label);
  }
}

function drawStaged(board, game, stage) {
  const offer = stage && offers(game).find(({ dataset }) => dataset.pick === stage.chosen.pick);
  const face = offer?.querySelector(".card").children[stage.rotation / 90].innerHTML;
  const animals = stage?.markup("animals") ?? "";
  const card = face ? `<g ${translation(stage.chosen.cell)}><g class="face">${face}</g></g>` : "";
  setMarkup(board.querySelector(".staged"), card);
  const preview = board.querySelector(".overlay .animals");
  setMarkup(preview, animals);
  board.classList.toggle("previewed", Boolean(animals));
  board.querySelector(".after").textContent = stage?.tried?.gain ? `→ ${stage.tried.total}` : "";

  const bonus = stage?.move?.bonus;
  for (const animal of preview.children) {
    const cell = animal.dataset.animal;
    animal.classList.toggle("favoured", cell === `${bonus?.x},${bonus?.y}`);
    animal.toggleAttribute("data-staged", cell === stage.chosen.cell);
  }
}

/** A forest is one stop for the Tab key; the arrow keys move within it. */
export function giveTabStop(board) {
  const cells = cellsOf(board);
  const preferred = ["*:focus", ".taken", ".inviting > :not(.refused)", ".animals *"];
  const stop = preferred.map((css) => cells.find((cell) => cell.matches(css))).find(Boolean);
  for (const cell of board.querySelectorAll("[data-cell]")) {
    cell.setAttribute("tabindex", cell === stop ? 0 : -1);
  }
}

function drawSums(shown, staged) {
  for (const sums of document.querySelectorAll(".stores [data-seat]")) {
    sums.hidden = sums.dataset.seat !== shown || Boolean(staged);
  }
  setMarkup(byId("staged-sums"), staged);
  byId("staged-sums").hidden = !staged;
}

/** A duel's forest outgrows a phone. It is panned, and this button shrinks it to fit. */
export function offerZoom() {
  const ground = document.querySelector(".shown .ground");
  const zoom = byId("zoom");
  const whole = zoom.getAttribute("aria-pressed") === "true";
  byId("table").classList.toggle("whole", whole);
  const spare = Math.min(ground.clientWidth - ground.scrollWidth, ground.clientHeight - ground.scrollHeight);
  zoom.hidden = !whole && spare > -2;
}

/** Pans to the staged card, or else to the last one laid. */
export function bringIntoView(seat, cell) {
  const board = boardOf(seat);
  const ground = board.querySelector(".ground");
  cell ??= board.querySelector(".laid").dataset.last;
  const target = cellsOf(board).find(({ dataset }) => dataset.cell === cell);
  if (!target) return;
  const [inner, outer] = [target, ground].map((element) => element.getBoundingClientRect());
  ground.scrollBy(
    (inner.left + inner.right - outer.left - outer.right) / 2,
    (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  );
}
