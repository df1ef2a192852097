// The move being put together. It is this tab's own affair until it is confirmed.
// What is legal and what it scores comes from the server: see pages/table/staging.py.

import { fields, insist } from "./requests.js";
import { coordinates } from "./state.js";

export class Stage {
  /** What the player has chosen: pick, cell, rotation, bonus, hinted. The rest is suggested. */
  chosen = {};
  /** Whether the server is slow to say what the picked card would do. */
  delayed = false;

  #outlooks = new Map();
  #position;
  #listeners;
  #storageKey;

  /** A stage is good for one seat, one round's market and one state of that seat's forest. */
  static positionOf = ({ me, round, cards }) => `seat=${me}&round=${round}&cards=${cards}`;

  constructor(game, listeners) {
    this.path = game.path;
    this.#position = Stage.positionOf(game);
    this.#listeners = listeners;
    this.#storageKey = `staged:${game.path}`;
    try {
      const kept = JSON.parse(sessionStorage.getItem(this.#storageKey));
      if (kept?.position === this.#position) this.chosen = kept.chosen;
    } catch {
      // With storage switched off, a staged move only fails to outlive a reload.
    }
    this.#load();
  }

  isFor(game) {
    return this.#position === Stage.positionOf(game);
  }

  choose(chosen) {
    this.chosen = chosen;
    try {
      sessionStorage.setItem(this.#storageKey, JSON.stringify({ position: this.#position, chosen }));
    } catch {
      // As above.
    }
    this.#load();
  }

  /** Another card stays in the same cell, so that two can be compared with a tap. */
  pick(pick) {
    this.choose(pick === this.chosen.pick ? {} : { pick, cell: this.chosen.cell });
  }

  place(cell) {
    const { pick, bonus } = this.chosen;
    this.choose({ pick, bonus, cell });
  }

  turn() {
    this.choose({ ...this.chosen, rotation: (this.rotation + 90) % 360, hinted: false });
  }

  giveBonus(bonus) {
    this.choose({ ...this.chosen, rotation: this.rotation, bonus, hinted: false });
  }

  /** Stops loading, when the game has moved on. */
  close() {
    this.chosen = {};
  }

  /** While the outlook for a chosen bonus is on its way, that for the suggested one stands in. */
  get outlook() {
    return this.#outlooks.get(this.#url()) ?? this.#outlooks.get(this.#url({ bonus: null }));
  }

  get rotation() {
    return this.chosen.rotation ?? this.outlook?.cells[this.chosen.cell]?.best ?? 0;
  }

  /** What comes of the staged move: a refusal, or its score and drawings. Nothing until known. */
  get tried() {
    return this.outlook?.cells[this.chosen.cell]?.tries[this.rotation / 90];
  }

  /** The whole move, once it is known to be legal. */
  get move() {
    const { tried, rotation, chosen } = this;
    if (!tried || tried.refusal) return null;
    const [x, y] = coordinates(chosen.cell);
    return { pick: chosen.pick, x, y, rotation, bonus: chosen.bonus ?? tried.bonus };
  }

  /** One of the drawings of the staged move: animals, sums, remarks or choices. */
  markup(kind) {
    return (this.tried?.[kind] ?? []).map((index) => this.outlook.markup[index]).join("");
  }

  /** Why no rotation of the picked card may go in a cell, if none may. */
  refusalAt(cell) {
    const tries = this.outlook?.cells[cell]?.tries;
    return tries?.every((tried) => tried.refusal) ? tries[0].refusal : undefined;
  }

  #url(otherwise) {
    const { pick, bonus } = { ...this.chosen, ...otherwise };
    return `${this.path}/staging?${this.#position}&${fields({ pick, bonus })}`;
  }

  async #load() {
    const url = this.#url();
    if (!this.chosen.pick || this.#outlooks.has(url)) return;
    const { onChange, onRefusal } = this.#listeners;
    const wanted = () => url === this.#url();
    const onDelay = () => {
      this.delayed = true;
      onChange();
    };
    this.#outlooks.set(url, null);
    try {
      this.#outlooks.set(url, JSON.parse(await insist(url, null, { wanted, onDelay })));
    } catch (refusal) {
      if (wanted()) {
        this.choose({});
        onRefusal(refusal);
      }
    }
    if (!this.#outlooks.get(url)) this.#outlooks.delete(url);
    this.delayed = false;
    onChange();
  }
}
