// <button data-copy="ID"> copies that text field, and says so in the element after it.
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain http there is no navigator.clipboard.
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const copied = await copy(document.getElementById(button.dataset.copy));
  button.nextElementSibling.textContent = copied ? button.dataset.done : button.dataset.failed;
});
