// Tapping an animal, or its sum, lights its trail. It works inside any [data-lightable].

export function light(scope, cell) {
  for (const element of scope.querySelectorAll("[data-animal]")) {
    element.classList.toggle("lit", element.dataset.animal === cell);
  }
}

document.addEventListener("click", ({ target }) => {
  const scope = target.closest("[data-lightable]");
  const animal = target.closest("[data-animal]:not(.lit)");
  if (scope) light(scope, animal?.dataset.animal);
});
