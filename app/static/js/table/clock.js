// The turn's countdown. It runs on the server's time, since a phone's clock may be far out.

import { ask } from "./requests.js";
import { byId } from "./state.js";

const URGENT = 10; // seconds
let deadline = 0;
let offset = null; // the server's time less this page's stopwatch, in seconds
let asking = false;

const stopwatch = () => performance.now() / 1000;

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
  if (clock.hidden) return;
  const left = Math.max(0, Math.ceil(deadline - stopwatch() - offset));
  if (clock.textContent !== inWords(left)) clock.textContent = inWords(left);
  clock.classList.toggle("urgent", left <= URGENT);
}

function tick() {
  if (deadline && offset === null && !asking) setWatch().then(draw);
  draw();
}

/** `time` is in the server's seconds, or 0 for no clock. */
export function countDownTo(time) {
  deadline = time;
  tick();
}

setInterval(tick, 500);

// The stopwatch stands still while a device sleeps.
for (const waking of ["visibilitychange", "resume"]) {
  document.addEventListener(waking, () => (offset = null));
}
