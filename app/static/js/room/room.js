// A room's page, apart from the table itself.

import { toast } from "../toast.js";
import "./alerts.js";
import "./chat.js";
import "./connection.js";
import "./saying.js";
import { onUpdate, page } from "./page.js";

let before;
onUpdate(() => {
  const { shape, seated } = document.getElementById("room").dataset;
  const now = { stage: shape?.split("-")[0], seated: seated !== undefined };
  if (before?.seated && !now.seated && shape) toast(page.unseated);
  if (before && before.stage !== now.stage) scrollTo(0, 0);
  before = now;
});

document.getElementById("seat-link-body").addEventListener("htmx:after:settle", () => {
  document.getElementById("seat-link").showModal();
});
