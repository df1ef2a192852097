// A line is posted once, even if its answer is lost and the person sends it again.

import { onUpdate } from "./page.js";

const dialog = document.getElementById("chat");
const ownLines = () => [...dialog.querySelectorAll(".said.mine")];
let unanswered = null;

const hasArrived = ({ text, after }) =>
  ownLines().some((line) => line.dataset.number > after && line.lastElementChild.textContent === tidy(text));
const tidy = (text) => text.trim().replace(/\s+/g, " ");

/** A line that was offered again, and then turns up in the chat, need not be sent again. */
function withdrawIfArrived() {
  if (!unanswered || !hasArrived(unanswered)) return;
  const field = document.getElementById("chat-text");
  const offered = unanswered.text.trim();
  if (field?.value.startsWith(offered)) field.value = field.value.slice(offered.length).trimStart();
  unanswered = null;
}

dialog.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const text = ctx.request.body.get("text");
  const nonce = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const after = Number(ownLines().at(-1)?.dataset.number ?? 0);
  ctx.line = unanswered && tidy(unanswered.text) === tidy(text) ? unanswered : { text, nonce, after };
  ctx.request.body.set("nonce", ctx.line.nonce);
  if (ctx.line === unanswered) unanswered = null;
});

dialog.addEventListener("htmx:error", (event) => {
  const { line } = event.detail.ctx ?? {};
  if (line && hasArrived(line)) event.stopPropagation(); // so no one is told to try again
});

// On the window, to come after forms.js has put the text back.
addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.line || ctx.response?.raw.ok) return;
  unanswered = ctx.line;
  withdrawIfArrived();
});

onUpdate(withdrawIfArrived);
