// The game as the page shows it now, read from what the server drew.

export const byId = (id) => document.getElementById(id);
export const words = () => byId("table-words").dataset;
export const fill = (sentence, values) => sentence.replace(/{(\w+)}/g, (_, name) => values[name]);
export const coordinates = (cell) => cell.split(",").map(Number);
export const listed = (text) => text.split(" ").filter(Boolean);

/** Null unless a game is being played. `me` is the seat that this device plays next, if any. */
export function readGame(before) {
  const table = byId("table");
  if (!table) return null;
  const { turn, round, waiting, moved, deadline } = byId("table-state").dataset;
  const seats = listed(table.dataset.seats);
  const queue = listed(waiting);
  const me = [...queue, before?.me, ...seats].find((seat) => seats.includes(seat));
  return {
    path: `/r/${table.dataset.room}`,
    turn: Number(turn),
    round: Number(round),
    deadline: Number(deadline),
    toMove: queue[0],
    moved,
    me,
    myTurn: me === queue[0],
    cards: me && Number(byId(`table-forest-${me}`).dataset.cards),
  };
}

/** The market's buttons that `me` may pick from. In a duel's first round, each has an owner. */
export function offers({ me }) {
  const all = [...document.querySelectorAll(".offer[data-pick]")];
  return all.filter(({ dataset }) => me && (dataset.seat ?? me) === me);
}

const drawn = new WeakMap();

/** Leaves an element alone if it already holds this, so that focus and animations survive. */
export function setMarkup(element, markup) {
  if (drawn.get(element) === markup) return;
  drawn.set(element, markup);
  element.innerHTML = markup;
}

export function paragraph(text, className = "") {
  return Object.assign(document.createElement("p"), { textContent: text, className }).outerHTML;
}
