// What the browser remembers for the pages.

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
