// Says so if the browser lacks what a room's page needs. In old syntax, so that any can read it.

if (
  !(window.AbortSignal && AbortSignal.timeout && window.HTMLDialogElement) ||
  !CSS.supports("selector(:has(a))") ||
  !CSS.supports("height: 1dvh") ||
  !CSS.supports("container-type: size")
) {
  document.documentElement.setAttribute("data-connection", "too-old");
  document.getElementById("room").hidden = true;
  document.getElementById("too-old").hidden = false;
}
