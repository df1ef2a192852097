// What the table tells other scripts, such as the sounds and the lesson, by events on the document.

import { residents } from "./drawing.js";

let lastPick, lastStaged;

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));

/** `table:picked` and `table:staged`, for whichever has changed. */
export function tellOfStage({ chosen: { pick }, tile, outcome }) {
  const animals = outcome && residents(outcome.forest);
  const staged = tile && {
    pick,
    cell: tile.cell,
    rotation: tile.rotation,
    legal: Boolean(outcome),
    gain: outcome?.gain,
    fixesEdge: Boolean(outcome?.fixes.length),
    ends: outcome?.ended.map((number) => animals[number].cell) ?? [],
  };
  const [picked, restaged] = [pick !== lastPick, JSON.stringify(staged) !== lastStaged];
  [lastPick, lastStaged] = [pick, JSON.stringify(staged)];
  if (picked) tell("picked", { pick });
  if (restaged && staged) tell("staged", staged);
}

/** `table:played`, for the latest move. */
export function tellOfMove(before, game) {
  const { seat, pick, gain } = game.latest[0];
  const [was, now] = [before, game].map(({ forests }) => forests[seat]);
  const { cell, rotation } = now.tiles.at(-1);
  const fixesEdge = now.reach.fixed.length > was.reach.fixed.length;
  tell("played", { seat, mine: game.seats.includes(seat), pick, cell, rotation, gain, fixesEdge });
}
