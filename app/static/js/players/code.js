// A link's code is in its fragment, which only a script can hand to the server.

const form = document.getElementById("code");

function sendCode() {
  if (!location.hash.slice(1)) return;
  form.elements.code.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname); // or Back would send it again
  form.submit(); // this only asks whose it is
}

sendCode();
addEventListener("hashchange", sendCode);
