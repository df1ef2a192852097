// Makes a PNG of the picture, which is an SVG from our own origin and so may be read from a canvas.

import { toast } from "../toast.js";

const SCALE = 2; // sharp on a phone's screen
const button = document.getElementById("save-png");
const picture = document.getElementById("picture");

async function asPng() {
  await picture.decode();
  const canvas = document.createElement("canvas");
  canvas.width = SCALE * picture.getAttribute("width");
  canvas.height = SCALE * picture.getAttribute("height");
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

button.addEventListener("click", async () => {
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await asPng());
    link.download = button.dataset.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch {
    toast(button.dataset.failed);
  }
});
