// Takes a seat and plays it to the end with random moves. Needs Node 18 or newer, and nothing else.
//
//   node examples/play.mjs ROOM_URL [NAME]
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const [link = "", name = "Node"] = process.argv.slice(2);
const [, server, id] = link.trim().match(/^(.+)\/r\/([\w-]+)/) ?? [];
if (!id) {
  console.error("Usage: node play.mjs ROOM_URL [NAME]");
  process.exit(2);
}
const headers = { "Content-Type": "application/json", "Idempotency-Key": randomUUID() };

// Every request here is safe to repeat, so a busy or absent server is simply asked again.
async function call(path, body, tries = 30) {
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const url = `${server}/api/v1/rooms/${id}${path}`;
  const response = await fetch(url, { ...request, headers }).catch(() => null);
  if (response?.ok) return response;
  if (tries && (!response || [429, 502, 503, 504].includes(response.status))) {
    await sleep(1000 * (Number(response?.headers.get("Retry-After")) || 1));
    return call(path, body, tries - 1);
  }
  console.error(response ? await response.text() : `No answer from ${server}`);
  process.exit(1);
}

// The room after each change. A stream starts with the present state, so reopening loses nothing.
async function* rooms() {
  for (; ; await sleep(1000)) {
    const { body } = await call("/events");
    let unread = "";
    try {
      for await (const text of body.pipeThrough(new TextDecoderStream())) {
        const lines = (unread + text).split("\n");
        unread = lines.pop();
        for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
      }
    } catch (error) {
      console.error(`The stream broke (${error.message}). Reconnecting.`);
    }
  }
}

const any = (list) => list[Math.floor(Math.random() * list.length)];

function choose(game, options) {
  const { pick, placements, bonuses } = any(options);
  return { pick, ...any(placements), bonus: any(bonuses) };
}

const { seat, token } = await (await call("/seats", { name, program: true })).json();
headers.Authorization = `Bearer ${token}`;

for await (const { game, seats } of rooms()) {
  if (game?.ranking) {
    for (const ranked of game.ranking) {
      const { score } = game.players.find((player) => player.seat === ranked);
      console.log(`${seats.find((each) => each.id === ranked).name}: ${score.total}`);
    }
    break;
  }
  if (game?.to_move !== seat) continue;
  const { turn, options } = await (await call("/legal-moves")).json();
  if (turn === game.turn) await (await call("/moves", { turn, ...choose(game, options) })).json();
}
