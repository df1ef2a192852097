// After a deploy the page loads again, for the new scripts and styles, and carries on as it was.

import { page, remembered } from "./page.js";

// While old and new servers both answer, reloading at every mismatch would never stop.
const CALM_MS = 30_000;

const reloadedAt = remembered("reloaded-at", 0, "sessionStorage");
const carried = remembered(`carried:${page.path}`, null, "sessionStorage");
const fields = () => [...document.querySelectorAll("input[type=text]:not([readonly])")];
const keyOf = (field) => field.id || field.name;
let later;

/** The stream has said which edition the server is. */
export function adopt(edition) {
  clearTimeout(later);
  // A delay is taken modulo 32 bits, so one far below zero could mean weeks.
  const wait = Math.max(reloadedAt.get() + CALM_MS - Date.now(), 0);
  if (edition !== page.edition) later = setTimeout(reload, wait);
}

function reload() {
  reloadedAt.set(Date.now());
  carried.set({
    typed: Object.fromEntries(fields().map((field) => [keyOf(field), field.value])),
    // A seat link is shown once, and is not written to storage.
    open: [...document.querySelectorAll("[id][open]:not(#seat-link)")].map(({ id }) => id),
    focus: document.activeElement.id,
  });
  location.reload();
}

function restore({ typed, open, focus }) {
  for (const field of fields()) field.value = typed[keyOf(field)] ?? field.value;
  for (const element of open.map((id) => document.getElementById(id))) {
    if (element?.matches("dialog")) element.showModal();
    else if (element) element.open = true;
  }
  document.getElementById(focus)?.focus({ preventScroll: true });
}

if (carried.get()) restore(carried.get());
carried.set(null);
