// Keeps #live up to date: asks whether the event's stamp has moved, and only then fetches the page.
import { setServerTime } from "./clock.js";

const PAUSE = 3000;
const PATIENCE = 8000;
const region = () => document.getElementById("live");
const offline = Object.assign(document.createElement("p"), { className: "note warning offline", hidden: true });
offline.setAttribute("role", "status");
let timer;
let asking = false;
let pressedAt = 0;

async function get(address) {
  const controller = new AbortController();
  const deadline = setTimeout(() => controller.abort(), PATIENCE);
  try {
    const response = await fetch(address, { signal: controller.signal });
    if (response.status >= 500) throw new Error(response.statusText);
    return { response, text: await response.text() };
  } finally {
    clearTimeout(deadline);
  }
}

const isText = (field) => field.matches("textarea, input:not([type=hidden], [type=checkbox], [type=radio])");
const signature = (element) => [element.tagName, element.name, element.getAttribute("value"), element.getAttribute("href"), element.form?.getAttribute("action"), element.tagName === "SUMMARY" && element.textContent].join();
const controlsOf = (root) => [...root.querySelectorAll("a, button, input, select, textarea, summary")];

// What was typed, ticked, unfolded, scrolled or focused is carried over to the new content.
function swap(fresh) {
  const old = region();
  const twins = new Map(controlsOf(fresh).map((control) => [signature(control), control]));
  const focused = old.contains(document.activeElement) && twins.get(signature(document.activeElement));
  for (const control of controlsOf(old)) {
    const twin = twins.get(signature(control));
    if (!twin) continue;
    if (control.tagName === "SUMMARY") twin.parentElement.open = control.parentElement.open;
    else if (control.tagName === "SELECT" || (isText(control) && control.value !== control.defaultValue)) twin.value = control.value;
    else if (control.checked !== control.defaultChecked) twin.checked = control.checked;
  }
  const caret = focused && isText(focused) && document.activeElement.selectionStart;
  const scrolled = [...old.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  old.replaceWith(fresh);
  fresh.querySelectorAll(".scroll").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
  document.dispatchEvent(new Event("live-update"));
  if (focused) focused.focus({ preventScroll: true });
  if (Number.isInteger(caret)) focused.setSelectionRange(caret, caret);
}

async function refresh() {
  const { response, text } = await get(location.href);
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("live");
  // Replacing a button under a finger would swallow the tap.
  if (Date.now() - pressedAt < 1500) return;
  if (fresh) swap(document.adoptNode(fresh));
  // The event was withdrawn or the visitor signed out: say so, rather than show old figures.
  else if (response.status === 404 || response.redirected) location.reload();
}

export async function poll() {
  clearTimeout(timer);
  if (asking || document.hidden || !region()) return;
  asking = true;
  try {
    const sent = Date.now();
    const { response, text: changed } = await get(`${region().dataset.poll}?stamp=${region().dataset.stamp}`);
    setServerTime(Number(response.headers.get("X-Server-Time")), sent);
    if (changed) await refresh();
    offline.hidden = true;
  } catch {
    offline.textContent = region().dataset.offline;
    offline.hidden = false;
  }
  asking = false;
  timer = setTimeout(poll, PAUSE);
}

document.querySelector("main").append(offline);
document.addEventListener("visibilitychange", poll);
window.addEventListener("online", poll);
document.addEventListener("pointerdown", () => (pressedAt = Date.now()));
poll();
