// The turn's countdown. It runs on the server's time, since a phone's clock may be far out.

import { ask } from "./requests.js";
import { byId } from "./state.js";

const URGENT = 10; // seconds
let deadline = 0;
let offset = null; // the server's time less this page's stopwatch, in seconds
let asking = false;
let urgent = false;
let onUrgency = () => {};

const stopwatch = () => performance.now() / 1000;
const secondsLeft = () => deadline - stopwatch() - offset;

async function setWatch() {
  asking = true;
  try {
    // The answer's own travel makes this a little late, so the clock errs on the short side.
    const sent = stopwatch();
    offset = Number(await ask("/now")) - sent;
  } catch {
    // The next tick asks again.
  }
  asking = false;
}

function inWords(seconds) {
  const [unit, length] = seconds >= 2 * 86400 ? ["day", 86400] : ["hour", 3600];
  if (seconds < 6000) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const format = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit });
  return format.format(Math.round(seconds / length));
}

function draw() {
  const clock = byId("clock");
  if (!clock) return;
  clock.hidden = !deadline || offset === null;
  const left = Math.max(0, Math.ceil(secondsLeft()));
  if (!clock.hidden && clock.textContent !== inWords(left)) clock.textContent = inWords(left);
  const was = urgent;
  urgent = !clock.hidden && left <= URGENT;
  clock.classList.toggle("urgent", urgent);
  if (urgent !== was) onUrgency();
}

function tick() {
  if (deadline && offset === null && !asking) setWatch().then(draw);
  draw();
}

export const isUrgent = () => urgent;

/** `time` is in the server's seconds, or 0 for no clock. `react` hears when `isUrgent` changes. */
export function countDownTo(time, turnSeconds, react) {
  const fresh = time && time !== deadline;
  [deadline, onUrgency] = [time, react];
  // A new turn that is already over, or longer than a turn: the server's own clock has been set.
  if (fresh && (secondsLeft() < 0 || secondsLeft() > turnSeconds + 1)) offset = null;
  tick();
}

setInterval(tick, 500);

// The stopwatch stands still while a device sleeps.
for (const waking of ["visibilitychange", "resume"]) {
  document.addEventListener(waking, () => (offset = null));
}
