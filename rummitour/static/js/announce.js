// Reads a message aloud through a live region.
// Screen readers speak changes to a live region, but not what it holds when the page loads.
const region = Object.assign(document.createElement("div"), { id: "spoken", className: "unseen" });
region.setAttribute("role", "status");
(document.querySelector("main") ?? document.body).append(region);

let timer;
export function announce(text) {
  clearTimeout(timer);
  timer = setTimeout(() => (region.textContent = text.trim()), 300);
}
