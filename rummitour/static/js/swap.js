// The second tapped name swaps the two, and the page comes back where it was.
const form = document.getElementById("swap");
form?.addEventListener("change", () => {
  if (form.querySelectorAll("[name=swap]:checked").length !== 2) return;
  sessionStorage.setItem("scrolled-to", window.scrollY);
  form.requestSubmit();
});
const scrolled = sessionStorage.getItem("scrolled-to");
sessionStorage.removeItem("scrolled-to");
if (scrolled && !document.querySelector(".note.error")) window.scrollTo(0, scrolled);
