// A lobby offers the lesson until this browser has laid a card.

import { onUpdate } from "../room/page.js";
import { remembered } from "../storage.js";

const played = remembered("played", false);

document.addEventListener("table:played", ({ detail }) => detail.mine && played.set(true));

onUpdate(() => {
  const offer = document.getElementById("lesson-offer");
  if (offer) offer.hidden = played.get();
});
