// Keeps a table's entry on the phone until the server has said that it arrived.
// Each entry carries a token, so the server counts it once however often it is sent.
const RETRY_AFTER = 3000;
const PATIENCE = 10000;
const box = document.getElementById("outbox");
const form = document.getElementById("entry");
const here = location.pathname + location.search;
const storageKey = `outbox:${box.dataset.table}`;
let kept = {}; // by address: { body, state: "draft" | "sending" | "refused", reason }
let timer;
let busy = false;

// Where storage is switched off, the entry lasts as long as the page.
function load() {
  try {
    kept = JSON.parse(localStorage.getItem(storageKey)) ?? kept;
  } catch {}
}

function keep(address, entry) {
  load();
  if (entry) kept[address] = entry;
  else delete kept[address];
  try {
    localStorage.setItem(storageKey, JSON.stringify(kept));
  } catch {}
}

function say(text, address) {
  box.hidden = !text;
  box.querySelector("p").textContent = text;
  Object.assign(box.querySelector("a"), { hidden: !address, href: address ?? "" });
}

function lockForm(locked) {
  if (form) form.inert = locked;
}

function restore(body) {
  const values = new URLSearchParams(body);
  const listed = (names) => [...names].filter((name) => name.startsWith("rack-")).sort().join();
  // If the table's players have changed since, who played is for the fresh form to say.
  const samePlayers = listed(values.keys()) === listed(new FormData(form).keys());
  for (const field of form.elements) {
    if (!field.name || field.name === "csrfmiddlewaretoken" || field.tagName === "BUTTON") continue;
    if (!samePlayers && !field.name.startsWith("rack-")) continue;
    if (["radio", "checkbox"].includes(field.type)) field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
  }
  form.dispatchEvent(new Event("input"));
}

async function post(address, entry) {
  const body = new URLSearchParams(entry.body);
  body.set("csrfmiddlewaretoken", box.dataset.csrf);
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE);
  const response = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" }, signal: controller.signal });
  if (response.status === 403) return { arrived: false, reason: "" };
  return response.json();
}

async function send() {
  clearTimeout(timer);
  load();
  const [address, entry] = Object.entries(kept).find(([, each]) => each.state === "sending") ?? [];
  if (!entry || busy) return;
  busy = true;
  lockForm(address === here);
  if (box.hidden) say(box.dataset.sending);
  box.scrollIntoView({ block: "nearest" });
  let answer;
  try {
    answer = await post(address, entry);
  } catch {
    say(box.dataset.waiting);
    timer = setTimeout(send, RETRY_AFTER);
    return;
  } finally {
    busy = false;
  }
  keep(address, answer.arrived ? null : { ...entry, state: "refused", reason: answer.reason });
  if (answer.arrived && (!form || address === here)) return location.replace(answer.next);
  // Sent the plain way, it comes back with each message beside its field.
  if (address === here && !answer.dead) {
    keep(here, { ...entry, state: "draft" });
    return form.submit();
  }
  lockForm(false);
  showRefusal();
  send();
}

function showRefusal() {
  const [address, entry] = Object.entries(kept).find(([, each]) => each.state === "refused") ?? [];
  say(entry ? `${box.dataset.refused} ${entry.reason}` : "", address === here ? null : address);
}

load();
showRefusal();
if (form) {
  const typed = () => new URLSearchParams(new FormData(form)).toString();
  if (kept[here] && !("sent" in form.dataset)) restore(kept[here].body);
  // Once it has been looked at, a refused entry is a draft again.
  if (kept[here]?.state === "refused") keep(here, { ...kept[here], state: "draft" });
  form.addEventListener("input", () => keep(here, { body: typed(), state: "draft" }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keep(here, { body: typed(), state: "sending" });
    say(box.dataset.sending);
    send();
  });
}
window.addEventListener("online", send);
document.addEventListener("visibilitychange", send);
send();
