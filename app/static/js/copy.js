// Copying and sharing. `data-copy` and `data-share` name the field that holds the text.

import { stock, toast } from "./toast.js";

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    toast(stock.copied);
  } catch {
    // Plain HTTP has no clipboard API. The old way mostly works, and leaves the text selected.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    toast(document.execCommand("copy") ? stock.copied : stock.selected);
  }
}

async function share(field) {
  try {
    await navigator.share(field.matches("textarea") ? { text: field.value } : { url: field.value });
  } catch (error) {
    if (error.name !== "AbortError") await copy(field);
  }
}

document.documentElement.classList.toggle("can-share", "share" in navigator);

document.addEventListener("click", ({ target }) => {
  const asked = target.closest("[data-copy], [data-share]")?.dataset;
  if (asked?.copy) copy(document.getElementById(asked.copy));
  if (asked?.share) share(document.getElementById(asked.share));
});
