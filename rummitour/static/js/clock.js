// Shows the round clock by the server's time, whatever this device's own clock says.
let offset = null;

export function setServerTime(serverTime, askedAt) {
  // A slow response is ignored, because it is unknown when the server read its clock.
  if (!serverTime || (offset !== null && Date.now() - askedAt > 1000)) return;
  const measured = serverTime - (askedAt + Date.now()) / 2;
  // Small differences are the network's jitter, and following them would make the seconds stutter.
  if (offset === null || Math.abs(measured - offset) > 400) offset = measured;
  tick();
}

export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  if (offset === null) return;
  for (const clock of document.querySelectorAll("[data-ends-at]")) {
    const left = Math.max(Math.ceil((clock.dataset.endsAt - Date.now() - offset) / 1000), 0);
    const shown = minutesAndSeconds(left);
    if (clock.textContent !== shown) clock.textContent = shown;
    clock.classList.toggle("over", left === 0);
  }
}

setInterval(tick, 200);
document.addEventListener("live-update", tick);
