// A seat link's code is in its fragment, which only a script can hand to the server.

const form = document.getElementById("claim");

function readCode() {
  const code = location.hash.slice(1);
  form.elements.code.value = code;
  if (code) htmx.ajax("POST", `${form.action}/offer`, { target: "#offer", values: { code } });
  document.getElementById("cut-short").hidden = Boolean(code);
}

readCode();
addEventListener("hashchange", readCode);
document.querySelector(".languages [name=back]").value += location.hash;
