// "Your turn", for someone who is looking elsewhere: title, icon, a chime and a notification.

import { toast } from "../toast.js";
import { onUpdate, page, remembered } from "./page.js";

const icon = document.querySelector("link[rel=icon]");
const calm = { title: document.title, icon: icon.href };

// Sound

const sound = remembered("sound", true);
const soundSwitch = document.getElementById("sound");
let audio;

/** A browser lets sound start only from a tap or a key. */
function wakeAudio() {
  if (!sound.get() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  if (!sound.get() || audio?.state !== "running") return;
  [659, 880].forEach((frequency, step) => {
    const at = audio.currentTime + 0.13 * step;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.12, at, 0.005);
    volume.gain.setTargetAtTime(0, at + 0.03, 0.12);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.8);
  });
}

// The tap that led here from the page before counts, in browsers that say so.
if (navigator.userActivation?.hasBeenActive) wakeAudio();
for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wakeAudio);
soundSwitch.checked = sound.get();
soundSwitch.addEventListener("change", () => {
  sound.set(soundSwitch.checked);
  wakeAudio();
  chime();
});

// Notifications. Phones show them only through a service worker.

const wanted = remembered("notify", false);
const notifySwitch = document.getElementById("notify");
const canNotify = "Notification" in window && "serviceWorker" in navigator;
const mayNotify = () => canNotify && wanted.get() && Notification.permission === "granted";
// Under no release's name, or each deploy would leave another worker behind.
const worker = () => navigator.serviceWorker.register("/static/any/js/room/notifications.js");

async function notify() {
  if (!mayNotify() || document.hasFocus()) return;
  const options = { body: calm.title, tag: page.path, renotify: true, icon: page.turnIcon };
  const registration = await worker();
  if (registration.active) await registration.showNotification(page.yourTurn, options);
}

async function withdrawNotification() {
  if (!mayNotify()) return;
  for (const shown of await (await worker()).getNotifications({ tag: page.path })) shown.close();
}

notifySwitch.closest("label").hidden = !canNotify;
notifySwitch.checked = mayNotify();
notifySwitch.addEventListener("change", async () => {
  const asked = notifySwitch.checked;
  wanted.set(asked && (await Notification.requestPermission()) === "granted");
  notifySwitch.checked = wanted.get();
  if (wanted.get()) await worker();
  else if (asked) toast(page.blocked);
});

// The turn

let known = document.getElementById("room-turn").dataset.turn;

onUpdate(() => {
  const { turn, news } = document.getElementById("room-turn").dataset;
  if (turn === known && turn === undefined) return;
  document.title = turn ? `● ${page.yourTurn} · ${calm.title}` : calm.title;
  icon.href = turn ? page.turnIcon : calm.icon;
  if (!turn) withdrawNotification().catch(console.warn);
  else if (turn !== known && news !== undefined) {
    chime();
    notify().catch(console.warn);
  }
  known = turn;
});
