// A circle's page: showing at once what an action did, and counting a party for two tables.

import { toast } from "../toast.js";

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const staying = ctx.request.method === "POST" && !ctx.response?.headers.has("hx-redirect");
  if (staying) document.body.dispatchEvent(new Event("acted"));
});

document.addEventListener("submit", (event) => {
  const { fewest, most, misfit } = event.target.dataset;
  const count = new FormData(event.target).getAll("players").length;
  if (!misfit || (count >= fewest && count <= most)) return;
  event.preventDefault();
  event.stopPropagation();
  toast(misfit);
}, true);
