// Short animations. None runs for someone who has asked for less motion.

const calm = matchMedia("(prefers-reduced-motion: reduce)");

function animate(element, frames, options) {
  if (!calm.matches) element?.animate(frames, { easing: "ease-out", ...options });
}

export function land(board) {
  const { last } = board.querySelector(".laid").dataset;
  const card = board.querySelector(`.laid [data-cell="${last}"]`);
  animate(card, { opacity: [0, 1], translate: ["0 -30px", "0 0"] }, { duration: 320 });
  animate(board.querySelector(".total"), { scale: [1.4, 1] }, { duration: 400 });
}

export function spin(board) {
  animate(board.querySelector(".staged .face"), { rotate: ["-50deg", "0deg"] }, { duration: 110 });
}

/** Draws the eye to the market, for someone who taps a cell before picking a card. */
export function beckon(offers) {
  offers.forEach((offer, place) => {
    animate(offer, { translate: ["0 0", "0 -6px", "0 0"] }, { duration: 260, delay: 50 * place });
  });
}

/** At the end, each stored food flies to its animal, in the order of the trail. */
function gather(forest) {
  for (const animal of forest.querySelectorAll("[data-animal]")) {
    const home = animal.querySelector("[data-cell]");
    const [x, y] = home.dataset.cell.split(",").map((cells) => 100 * cells + 50);
    animal.querySelectorAll(".stored").forEach((food, place) => {
      const { cx, cy } = food.firstElementChild;
      const way = `${x - cx.baseVal.value}px ${y - cy.baseVal.value}px`;
      const delay = 400 + 160 * place;
      const frames = [
        { translate: "0 0", opacity: 1, easing: "ease-in" },
        { translate: way, opacity: 1, offset: 0.5 },
        { translate: way, opacity: 0, offset: 0.51 },
        { translate: "0 0", opacity: 0, offset: 0.7 },
        { translate: "0 0", opacity: 1 },
      ];
      animate(food, frames, { duration: 900, delay, easing: "linear" });
      animate(home, { translate: ["0 0", "0 -5px", "0 0"] }, { duration: 150, delay: delay + 430 });
    });
  }
}

const arrivals = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      arrivals.unobserve(target);
      gather(target);
    }
  },
  { threshold: 0.6 },
);

/** On a phone most forests are below the fold, so each waits until it is scrolled to. */
export function gatherWhenSeen(forests) {
  for (const forest of forests) arrivals.observe(forest);
}
