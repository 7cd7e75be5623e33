// Shows the tables' calls for the referee on every desk page of an event, without reloading it.
import { announce } from "./announce.js";

const POLL_INTERVAL_MS = 3000;
const box = document.getElementById("calls");
let shown;

async function refresh() {
  const { html, version, tables } = await (await fetch(box.dataset.address)).json();
  box.dataset.version = version;
  if (String(tables) === shown) return;
  shown = String(tables);
  box.innerHTML = html;
  announce([...box.querySelectorAll("[role=alert]")].map((call) => call.textContent).join(" "));
}

async function poll() {
  try {
    const answer = document.hidden ? null : await fetch(`${box.dataset.poll}?stamp=${box.dataset.version}`);
    if (await answer?.text()) await refresh();
  } catch {}
  setTimeout(poll, POLL_INTERVAL_MS);
}

// A call is answered in the background, because a game may be half typed on this page.
box.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  body.set("answered", event.target.elements.answered.value);
  try {
    await fetch(event.target.action, { method: "POST", body, redirect: "manual" });
    await refresh();
  } catch {}
});
setTimeout(poll, POLL_INTERVAL_MS);
