// The market's buttons, the line that says what is going on, and Turn and Confirm.

import { byId, fill, offers, paragraph, setMarkup, words } from "./state.js";

export function drawControls(game, stage, view) {
  const mine = offers(game);
  for (const offer of document.querySelectorAll(".offer[data-pick]")) {
    const available = mine.includes(offer);
    offer.setAttribute("aria-disabled", !available);
    offer.setAttribute("aria-pressed", available && offer.dataset.pick === stage.chosen.pick);
  }
  setMarkup(byId("remark"), remark(game, stage, view));
  speak(stage);
  if (!game.me) return;

  const { move, tried } = stage;
  const idle = !view.sending;
  enable("turn", idle && stage.chosen.cell);
  enable("confirm", idle && game.myTurn && move);
  enable("hint", idle && game.myTurn && !view.thinking);
  byId("gain").textContent = move ? `${tried.gain < 0 ? "−" : "+"}${Math.abs(tried.gain)}` : "";
  if (!move) byId("bonus").close();
}

// Not `disabled`, which would throw the keyboard's focus away.
const enable = (id, enabled) => byId(id)?.setAttribute("aria-disabled", !enabled);

function remark(game, stage, { sending, thinking, lit, objection }) {
  const { pick, cell, hinted } = stage.chosen;
  if (sending) return paragraph(sending.delayed ? words().resending : words().sending);
  if (thinking) return paragraph(words().thinking);
  const sum = lit && sumOf(lit, game, stage);
  if (sum) return `<ul class="sums paper">${sum.outerHTML}</ul>`;
  const refusal = objection ?? stage.tried?.refusal;
  if (refusal) return paragraph(refusal, "warning");
  if (pick && stage.delayed) return paragraph(words().offline);
  if (pick && !cell) return paragraph(words().place, "prompt");
  if (pick) {
    const aside = !game.myTurn ? words().trying : hinted && words().hinted;
    return (aside ? paragraph(aside, "aside") : "") + stage.markup("remarks");
  }
  const latest = byId("table-log").firstElementChild?.innerHTML ?? "";
  if (!offers(game).length) return latest;
  return latest + (game.myTurn ? paragraph(words().pick, "prompt") : paragraph(words().try, "aside"));
}

function sumOf({ seat, cell }, game, stage) {
  const sums = byId(seat === game.me && stage.move ? "staged-sums" : `table-sums-${seat}`);
  return sums.querySelector(`[data-animal="${cell}"]`);
}

/** A screen reader hears the remark, and what the eye would see of the staged card. */
function speak({ move, tried, outlook, rotation }) {
  const remarks = [...byId("remark").children].map((line) => {
    const sum = line.querySelector(".sums .visually-hidden");
    return (sum ?? line).textContent;
  });
  const card = tried ? [outlook.words[rotation / 90]] : [];
  const score = move ? [fill(words().score, tried)] : [];
  setMarkup(byId("spoken"), [...card, ...score, ...remarks].map(escaped).join(" "));
}

const escaped = (text) => Object.assign(document.createElement("i"), { textContent: text }).innerHTML;

export function bonusOf({ dataset: { x, y, food } }) {
  return { x: Number(x), y: Number(y), ...(food && { food }) };
}

export function openBonusChoices(stage) {
  const list = byId("bonus-choices");
  list.innerHTML = stage.markup("choices");
  byId("bonus").showModal();
  const { bonus } = stage.move;
  for (const button of list.querySelectorAll("button")) {
    const { x, y, food } = bonusOf(button);
    const present = x === bonus.x && y === bonus.y && food === bonus.food;
    button.setAttribute("aria-pressed", present);
    if (present) button.focus();
  }
}
