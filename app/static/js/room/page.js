// What the server told this page about itself, and what the browser remembers for it.

/** path, edition, and a few translated sentences. */
export const page = document.getElementById("room-page").dataset;

/** Now, and whenever the stream has changed the page. */
export function onUpdate(react) {
  react();
  document.addEventListener("room:updated", react);
}

/** One stored value. Where a browser refuses storage, it lasts as long as the page. */
export function remembered(name, initial, storage = "localStorage") {
  const key = `savernake:${name}`;
  let value = initial;
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key)) ?? value;
      } catch {
        return value;
      }
    },
    set(next) {
      value = next;
      try {
        window[storage].setItem(key, JSON.stringify(next));
      } catch {
        // kept in `value`
      }
    },
  };
}
