// A line of teaching for each moment of the first rounds, until a game has been played through.

import { byId } from "./state.js";

const KEY = "table:tips";
let wanted = true;
try {
  wanted = localStorage.getItem(KEY) !== "off";
} catch {
  // With storage switched off, every game is a first one.
}

export function endTips() {
  wanted = false;
  try {
    localStorage.setItem(KEY, "off");
  } catch {
    // As above.
  }
}

function fitting({ round }, { chosen, tried }) {
  if (round === 0) return "start";
  if (!chosen.pick) return `round-${round}`;
  if (!tried || tried.refusal || chosen.pick === "rabbit") return chosen.pick;
  return tried.gain > 0 ? "placed" : "fruitless";
}

export function drawTips(game, stage) {
  const tips = byId("tips");
  if (!tips) return;
  // It comes and goes only between rounds, so that the forest never shifts under a finger.
  tips.hidden = !wanted || !tips.querySelector(`[data-tip="round-${Math.max(game.round, 1)}"]`);
  const tip = fitting(game, stage);
  for (const line of tips.querySelectorAll("[data-tip]")) {
    line.classList.toggle("current", line.dataset.tip === tip);
  }
}
