// A few soft sounds, made on the spot. They are silent while the menu's switch is off.

import { audioContext } from "../room/alerts.js";

const SCALE = [523.25, 587.33, 659.25, 783.99, 880, 1046.5, 1174.66, 1318.51]; // Hz, pentatonic

function note(hertz, { after = 0, seconds = 0.18, volume = 0.05, type = "sine", fallsTo } = {}) {
  const audio = audioContext();
  if (!audio) return;
  const [tone, gain, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + after];
  tone.type = type;
  tone.frequency.setValueAtTime(hertz, at);
  if (fallsTo) tone.frequency.exponentialRampToValueAtTime(fallsTo, at + seconds);
  gain.gain.setValueAtTime(0, at);
  gain.gain.linearRampToValueAtTime(volume, at + 0.008); // without a ramp it would click
  gain.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  tone.connect(gain).connect(audio.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

export function cardLaid(volume) {
  note(210, { fallsTo: 90, seconds: 0.11, type: "triangle", volume });
}

/** Each further food of one animal sounds a step higher. */
export function foodGathered(step, after = 0) {
  note(SCALE[Math.min(step, SCALE.length - 1)], { after });
}

export function win() {
  [0, 2, 3, 5].forEach((step, beat) => {
    note(SCALE[step], { after: beat * 0.11, seconds: beat === 3 ? 0.9 : 0.3, type: "triangle" });
  });
}
