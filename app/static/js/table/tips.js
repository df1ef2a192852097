// A line of teaching for each moment of the first rounds, until a game has been played through.

import { remembered } from "../storage.js";
import { byId } from "./state.js";

const wanted = remembered("tips", true);

export const endTips = () => wanted.set(false);

function fitting({ round }, { chosen, outcome }) {
  if (round === 0) return "start";
  if (!chosen.pick) return `round-${round}`;
  if (!outcome || chosen.pick === "rabbit") return chosen.pick;
  return outcome.gain > 0 ? "placed" : "fruitless";
}

export function drawTips(game, stage) {
  const tips = byId("tips");
  if (!tips) return;
  // It comes and goes only between rounds, so that the forest never shifts under a finger.
  const early = tips.querySelector(`[data-tip="round-${Math.max(game.round, 1)}"]`);
  tips.hidden = !early || !wanted.get();
  const tip = fitting(game, stage);
  for (const line of tips.querySelectorAll("[data-tip]")) {
    line.classList.toggle("current", line.dataset.tip === tip);
  }
}
