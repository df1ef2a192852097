// The switch of alerts/switch.html, and the sentence that says what it does on this device.

import { stock, toast } from "../toast.js";
import { isBlocked, isOn, isSubscribed, loaded, obstacle, turnOff, turnOn } from "./device.js";

const control = document.getElementById("alerts");
const toggle = document.getElementById("notify");

/** Whether this server sends pushes at all. */
export const pushes = "pushes" in control.dataset;

/** Of the sentences in `within`, leaves the one for `state`. */
export function say(within, state) {
  for (const note of within.querySelectorAll("[data-when]")) note.hidden = note.dataset.when !== state;
}

function show() {
  const reaches = pushes && (isSubscribed() || !isOn()) ? "closed" : "open";
  say(control, obstacle() ?? (isBlocked() ? "blocked" : reaches));
  toggle.closest("label").hidden = Boolean(obstacle());
  toggle.checked = isOn();
}

export async function setAlerts(on) {
  try {
    await (on ? turnOn() : turnOff());
    if (on && !isOn()) toast(control.dataset.blocked);
  } catch (error) {
    console.warn(error);
    toast(on ? control.dataset.failed : stock.offline);
  }
  show();
}

toggle.addEventListener("change", () => setAlerts(toggle.checked));
show();
loaded.then(show);
