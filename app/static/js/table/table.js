// The table: turns taps into a staged move, sends it, and redraws after the stream's updates.

import "./keys.js";
import { toast } from "../toast.js";
import { boardOf, bringIntoView, cellAt, drawBoards, offerZoom } from "./boards.js";
import { countDownTo } from "./clock.js";
import { bonusOf, drawControls, openBonusChoices } from "./controls.js";
import { beckon, land, spin } from "./motion.js";
import { ask, fields, insist, pause, resync } from "./requests.js";
import { Stage } from "./stage.js";
import { byId, offers, readGame, words } from "./state.js";
import { drawTips, endTips } from "./tips.js";

const HINT_PATIENCE = 60_000; // ms; it may have to queue behind other rooms' bots
const STREAM_PATIENCE = 2500;
const allForestsShow = matchMedia("(min-width: 900px) and (min-height: 560px)"); // as in layout.css

let game = null;
let stage = null;
let ended = false;
const view = {
  shown: null, // the seat whose forest is in front
  following: true, // whether a spectator's view goes to whoever has just moved
  lit: null, // the seat and cell of the animal whose sum is spelt out
  objection: null, // why the cell just tapped cannot take the card
  sending: null,
  thinking: false,
};

function draw() {
  if (!game) return;
  drawTips(game, stage);
  drawBoards(game, stage, view);
  drawControls(game, stage, view);
}

function update() {
  const before = game;
  game = readGame(before);
  countDownTo(game?.deadline ?? 0);
  if (!game) return finish(Boolean(before));
  const moved = before && before.turn !== game.turn;
  const fresh = !stage?.isFor(game);
  if (moved) view.sending = null;
  if (fresh) {
    stage?.close();
    stage = new Stage(game, { onChange: learnt, onRefusal: refused });
    view.lit = view.objection = null;
  }
  const { pick } = stage.chosen;
  if (pick && !offers(game).some(({ dataset }) => dataset.pick === pick)) {
    stage.choose({});
    toast(words().taken);
  }
  if (game.round === 0 && !pick && offers(game).length) stage.pick("start"); // there is no other
  const shown = view.shown;
  if (!before || game.me !== before.me) view.shown = game.me ?? game.toMove;
  if (!game.me && view.following && !allForestsShow.matches) view.shown = game.moved || view.shown;
  draw();
  byId("table").dataset.shownTurn = game.turn;
  if (view.shown !== shown || (moved && view.shown === game.moved)) pan();
  if (moved) land(boardOf(game.moved));
  if (moved && byId("log").open) showLog();
}

/** The server has said where the card may go. The keyboard should not be left where it may not. */
function learnt() {
  draw();
  if (document.querySelector(".free .refused:not(.taken):focus")) {
    document.querySelector(".free > :not(.refused)").focus();
  }
}

function finish(watched) {
  stage?.close();
  stage = null;
  const results = byId("results");
  if (!results || ended) return;
  ended = true;
  if ("seated" in results.dataset) endTips();
  if (watched && !document.querySelector("dialog[open]")) byId("table-verdict").focus();
}

const pan = () => bringIntoView(view.shown, view.shown === game.me ? stage.chosen.cell : undefined);

function show(seat) {
  if (seat === view.shown) return;
  view.shown = seat;
  draw();
  pan();
}

function refused(refusal) {
  toast(refusal.message);
  resync();
}

async function confirm() {
  const sending = (view.sending = { delayed: false });
  const wanted = () => game && view.sending === sending;
  const onDelay = () => {
    sending.delayed = true;
    draw();
  };
  try {
    // The same move for the same turn is played once, however often it arrives.
    await insist(`${game.path}/moves`, fields({ turn: game.turn, ...stage.move }), { wanted, onDelay });
    for (let wait = STREAM_PATIENCE; wanted(); wait *= 2) {
      await pause(wait);
      if (wanted()) resync();
    }
  } catch (refusal) {
    if (wanted()) view.sending = null;
    refused(refusal);
    draw();
  }
}

async function hint() {
  view.thinking = true;
  try {
    const answer = await ask(`${game.path}/hint`, fields({}), HINT_PATIENCE);
    const { turn, pick, x, y, rotation, bonus } = JSON.parse(answer);
    if (turn === game?.turn && !view.sending) {
      stage.choose({ pick, cell: `${x},${y}`, rotation, bonus, hinted: true });
      view.shown = game.me;
    }
  } catch (refusal) {
    toast(refusal.message);
  }
  view.thinking = false;
  draw();
  if (game) pan();
}

async function showLog() {
  const list = byId("whole-log");
  try {
    list.innerHTML = await ask(`${game.path}/log`);
  } catch (refusal) {
    toast(refusal.message);
  }
}

function turn() {
  stage.turn();
  show(game.me);
  draw();
  spin(boardOf(game.me));
}

const byKeyboard = (event) => event.detail === 0;
const focusForest = () => boardOf(game.me).querySelector('[data-cell][tabindex="0"]').focus();

function pickCard(offer, event) {
  stage.pick(offer.dataset.pick);
  show(game.me);
  if (!byKeyboard(event) || !stage.chosen.pick) return;
  offer.focus();
  draw();
  focusForest();
}

function tapFreeCell({ dataset: { cell } }) {
  if (!stage.chosen.pick) return beckon(offers(game));
  show(game.me);
  if (cell === stage.chosen.cell) turn();
  else stage.place(cell);
}

function tapAnimal(animal, _, wasLit) {
  const seat = animal.closest(".board")?.dataset.seat ?? view.shown;
  const cell = animal.dataset.animal;
  if (wasLit?.seat !== seat || wasLit.cell !== cell) view.lit = { seat, cell };
}

function tapGround(plot, event) {
  const board = plot.closest(".board");
  if (board.dataset.seat !== game.me || byKeyboard(event)) return;
  view.objection = stage.refusalAt(cellAt(board, event));
}

/** These change the staged move, which must stay as it is while it is being sent. */
const STAGING = {
  ".offer": pickCard,
  ".free [data-cell]": tapFreeCell,
  "#turn": turn,
  "#hint": hint,
  "#change-bonus": () => openBonusChoices(stage),
  "#bonus-choices button": (button, event) => {
    stage.giveBonus(bonusOf(button));
    byId("bonus").close();
    if (byKeyboard(event)) byId("confirm").focus();
  },
  "#confirm": (_, event) => {
    confirm();
    if (byKeyboard(event)) byId("table-offer-0").focus();
  },
};
const LOOKING = {
  "[data-animal]": tapAnimal,
  ".plot": tapGround,
  ".tab": (tab) => {
    view.following = false;
    show(tab.closest(".board").dataset.seat);
  },
  "#zoom": (zoom) => zoom.setAttribute("aria-pressed", zoom.getAttribute("aria-pressed") !== "true"),
  "#log-button": showLog,
  "#no-tips": endTips,
};

// Only clicks act. A browser sends none for a finger that scrolls or pans.
document.addEventListener("click", (event) => {
  if (!game || !event.target.closest("#table")) return;
  for (const [selector, act] of Object.entries(view.sending ? LOOKING : { ...STAGING, ...LOOKING })) {
    const element = event.target.closest(selector);
    if (!element) continue;
    if (element.getAttribute("aria-disabled") === "true") return;
    const wasLit = view.lit;
    view.lit = view.objection = null;
    act(element, event, wasLit);
    return draw();
  }
});

document.addEventListener("room:updated", update);
addEventListener("resize", () => game && offerZoom());
update();
