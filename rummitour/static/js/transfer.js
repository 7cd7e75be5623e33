// Refreshes an import's preview when an option changes, and shows a progress bar during long work.
// The forms also work without this script.
import { announce } from "./announce.js";

const QUICK_MS = 500;
let timers = [];
let latest = 0;

function showBusy(form) {
  const note = form.querySelector("[data-busy]");
  if (!note) return;
  const bar = note.querySelector("progress");
  const show = () => {
    note.hidden = false;
    announce(note.textContent);
  };
  const ask = async () => {
    const answer = await fetch(note.dataset.progress).then((r) => r.json()).catch(() => ({}));
    if (answer.done) Object.assign(bar, { max: answer.rows, value: answer.done });
  };
  timers.push(setTimeout(show, QUICK_MS));
  if (note.dataset.progress) timers.push(setInterval(ask, QUICK_MS));
}

function hideBusy() {
  timers.forEach(clearTimeout);
  timers = [];
  for (const note of document.querySelectorAll("[data-busy]")) note.hidden = true;
}

async function refreshPreview(form) {
  const mine = ++latest;
  showBusy(form);
  const text = await fetch(form.action, { method: "POST", body: new FormData(form) })
    .then((response) => response.text())
    .catch(() => "");
  if (mine !== latest) return;
  hideBusy();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(form.id);
  if (!fresh) return form.submit();

  // Keep what the user typed or opened while the preview was loading.
  const twin = (element) => element?.id && fresh.querySelector(`#${CSS.escape(element.id)}`);
  for (const input of form.querySelectorAll("input:not([type=hidden], [data-rereads] *), [data-rereads=typed] input")) {
    Object.assign(twin(input) || {}, { value: input.value, checked: input.checked });
  }
  for (const details of form.querySelectorAll("details[open]")) {
    if (twin(details)) twin(details).open = true;
  }
  const focused = twin(document.activeElement);
  form.replaceWith(fresh);
  if (focused) focused.focus({ preventScroll: true });
  announce(fresh.querySelector("[role=alert]")?.textContent ?? "");
}

document.body.classList.add("rereading");
document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-rereads]")) refreshPreview(target.form);
});
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  latest += 1;
  showBusy(event.target);
});
window.addEventListener("pageshow", hideBusy);
