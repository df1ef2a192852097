// Keeps the room's stream alive, and says so in <html data-connection>.
//
// hx-sse reads the stream and morphs the page. It cannot tell a dead connection from a quiet
// one, so opening, closing and trying again are decided here. Every new stream starts with the
// present state, which makes "open another" the cure for everything.

import { adopt } from "./edition.js";
import { page } from "./page.js";
import { isCrowdedOut, onCrowdChange } from "./tabs.js";

const SILENCE_MS = 14_000; // the server speaks every 10 s
const PATIENCE_MS = 3000; // for an answer that should come at once
const RETRY_MS = [300, 1000, 2000, 3000];
const GLANCE_MS = 8000; // between looks, for a tab that may not keep a stream

const status = document.documentElement.dataset;
let stream = null;
let failures = 0;
let heardAt = 0;
let gone = false;
let nextTry, lateness;

function close() {
  const closing = stream;
  stream = null;
  clearTimeout(nextTry);
  clearTimeout(lateness);
  closing?.element.remove();
  closing?.abort?.();
}

function open() {
  close();
  if (gone) return;
  if (status.connection !== "lost") status.connection = "connecting";
  lateness = setTimeout(() => (status.connection = "lost"), PATIENCE_MS);
  openIn(SILENCE_MS);

  const element = document.createElement("div");
  const mine = (stream = { element });
  const { shape } = document.getElementById("room").dataset;
  const turn = document.getElementById("table-state")?.dataset.turn ?? 0;
  element.hidden = true;
  element.setAttribute("data-quiet", "");
  element.setAttribute("hx-swap", "none");
  element.setAttribute("hx-config", "sse.reconnect:false sse.pauseOnBackground:false sse.releaseOn:end");
  element.setAttribute("hx-sse:connect", `${page.path}/events?shape=${shape}&turn=${turn}`);
  const on = (name, react) => element.addEventListener(name, ({ detail }) => stream === mine && react(detail));
  on("htmx:before:request", ({ ctx }) => (mine.abort = ctx.request.abort));
  on("htmx:sse:after:message", ({ message }) => heard(message));
  on("htmx:finally:request", lost);
  document.body.append(element);
  htmx.process(element);
}

function openIn(ms) {
  clearTimeout(nextTry);
  nextTry = setTimeout(open, ms);
}

function heard({ event, data }) {
  heardAt = Date.now();
  openIn(SILENCE_MS);
  if (event === "edition") return adopt(data);
  if (event === "gone") {
    gone = true;
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    status.connection = "gone";
    return close();
  }
  failures = 0;
  clearTimeout(lateness);
  if (!event) document.dispatchEvent(new CustomEvent("room:updated"));
  status.connection = "live";
  if (isCrowdedOut()) rest();
}

function lost() {
  close();
  status.connection = "lost";
  const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
  openIn(wait * (0.5 + Math.random())); // after a restart, not everyone at once
}

function rest() {
  close();
  openIn(GLANCE_MS);
}

// A phone that slept or changed networks has a stream that looks open and is not.
document.addEventListener("visibilitychange", () => document.hidden || open());
addEventListener("online", open);
addEventListener("offline", open);
let tickedAt = Date.now();
setInterval(() => {
  if (!document.hidden && Date.now() - tickedAt > 5000) open(); // a laptop's lid was shut
  tickedAt = Date.now();
}, 1000);

// So does a page that asked for a change and hears nothing of it.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  const askedAt = Date.now();
  setTimeout(() => heardAt < askedAt && status.connection === "live" && open(), PATIENCE_MS);
});
document.addEventListener("room:resync", open);

// A page kept for the Back button must not hold on to a connection.
addEventListener("pagehide", close);
addEventListener("pageshow", ({ persisted }) => persisted && open());

onCrowdChange(() => (isCrowdedOut() ? rest() : open()));
open();
