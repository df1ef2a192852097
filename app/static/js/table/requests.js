// Asking the server, and asking again when it does not answer.

import { stock } from "../toast.js";

const PATIENCE = 8000; // ms
const PASSING = [429, 502, 503, 504];

/** The server's "no", in words for the player. */
export class Refusal extends Error {}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Makes the page catch up, in case its stream has died unnoticed. */
export const resync = () => document.dispatchEvent(new Event("room:resync"));

export function fields({ bonus, ...rest }) {
  const spread = Object.entries(bonus ?? {}).map(([name, value]) => [`bonus_${name}`, value]);
  return new URLSearchParams([...Object.entries(rest), ...spread]);
}

/** A GET, or with a body a POST. Throws a `Refusal`, which is `passing` if it may not recur. */
export async function ask(url, body, patience = PATIENCE) {
  let response, text;
  try {
    response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(patience),
    });
    text = await response.text();
  } catch {
    throw Object.assign(new Refusal(stock.offline), { passing: true });
  }
  if (response.ok) return text;
  // Without the header it is a proxy's own error page.
  const refusal = new Refusal(response.headers.has("x-refusal") ? text : stock.offline);
  throw Object.assign(refusal, { passing: PASSING.includes(response.status) });
}

/** Asks until there is an answer, or `wanted()` turns false. Only for what is safe to repeat. */
export async function insist(url, body, { wanted, onDelay = () => {} }) {
  for (let wait = 500; wanted(); wait = Math.min(2 * wait, 3000)) {
    try {
      return await ask(url, body);
    } catch (refusal) {
      if (!refusal.passing) throw refusal;
    }
    onDelay();
    await pause(wait);
  }
  return null;
}
