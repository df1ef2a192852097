// The lesson: says one sentence, and rings what to tap. The server chooses the step and its move.

import { onUpdate, page } from "../room/page.js";
import { waitFor } from "./waiting.js";

const RETRY_MS = 1500;
const lesson = document.getElementById("lesson");
const ring = Object.assign(document.createElement("div"), { className: "lesson-ring", hidden: true });
let step; // {turn, topic, move, gain}; with no move, the lesson is over
let hand = {}; // what the table says is picked and staged

/** Which sentence fits the moment, and the selector of what to tap. */
function advice() {
  const { topic, move, gain } = step;
  if (!move) return ["done"];
  const cell = `${move.x},${move.y}`;
  const [card, place] = [`.offer[data-pick="${move.pick}"]`, `.shown .free [data-cell="${cell}"]`];
  if (hand.pick !== move.pick) return [hand.pick ? "astray" : topic, card];
  if (hand.cell !== cell) return [hand.cell ? "astray" : "cell", place];
  return hand.legal === false || hand.gain < gain ? ["turn", place] : [`${topic}-laid`, "#confirm"];
}

function say() {
  const sentence = step && lesson.querySelector(`[data-says="${advice()[0]}"]`);
  if (!sentence || sentence.matches(".current")) return;
  lesson.querySelector(".current")?.classList.remove("current");
  sentence.classList.add("current");
  lesson.querySelector("[role=status]").textContent = sentence.textContent;
}

// Every frame, since the forest glides to a new size as it grows.
function follow() {
  const selector = step && advice()[1];
  const box = selector && document.querySelector(selector)?.getBoundingClientRect();
  ring.hidden = !box;
  if (box) {
    const { left, top, width, height } = box;
    Object.assign(ring.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  }
  if (!step || step.move) requestAnimationFrame(follow);
}

let asked;
async function learn() {
  const turn = document.getElementById("table-state")?.dataset.turn;
  if (turn === undefined || turn === asked || (step && !step.move)) return;
  [asked, step, hand] = [turn, undefined, {}];
  try {
    const answer = await fetch(`${page.path}/lesson`);
    const next = await answer.json();
    if (asked !== turn) return;
    step = next;
  } catch {
    asked = undefined;
    return void setTimeout(learn, RETRY_MS);
  }
  say();
  lesson.classList.toggle("over", !step.move);
  if (!step.move) document.getElementById("lesson-done").showModal();
}

if (lesson) {
  document.body.append(ring);
  for (const name of ["table:picked", "table:staged"]) {
    document.addEventListener(name, ({ detail }) => {
      hand = detail;
      say();
    });
  }
  onUpdate(learn);
  follow();
  const table = new URLSearchParams(location.search).get("table");
  if (table) waitFor(table, lesson);
}
