// A photo picked by mistake is refused here, before it is sent.

const field = document.getElementById("record");

field.addEventListener("change", () => {
  const tooLarge = field.files[0]?.size > Number(field.dataset.most);
  field.setCustomValidity(tooLarge ? field.dataset.tooLarge : "");
  if (tooLarge) field.reportValidity();
});
