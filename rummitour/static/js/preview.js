// Asks the server what the game being typed would score.
const PAUSE = 120;
let timer;
let latest = 0;

export function showPreview(form) {
  clearTimeout(timer);
  const mine = ++latest;
  timer = setTimeout(async () => {
    const body = new URLSearchParams(new FormData(form));
    body.set("preview", "");
    // The URL marks the request as a preview, so the server can tell it from a save without reading the body.
    const address = new URL(location.href);
    address.searchParams.set("preview", "");
    let preview;
    try {
      const response = await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } });
      preview = await response.json();
    } catch {
      const { offline } = form.querySelector("[data-offline]").dataset;
      preview = { points: {}, counts: {}, faults: {}, level: [], sum: "", verdict: offline };
    }
    if (mine === latest) draw(form, preview);
  }, PAUSE);
}

function draw(form, { points, counts, faults, level, verdict, sum }) {
  for (const seat of form.querySelectorAll(".seat")) {
    const [shown, fault] = [points[seat.dataset.seat] ?? "", faults[seat.dataset.seat] ?? ""];
    const figure = seat.querySelector(".points");
    figure.textContent = shown;
    figure.classList.toggle("gain", shown.startsWith("+"));
    figure.classList.toggle("loss", shown.startsWith("−"));
    seat.querySelector(".count").textContent = counts[seat.dataset.seat] ?? "";
    seat.querySelector(".fault").textContent = fault;
    seat.querySelector("input").setAttribute("aria-invalid", Boolean(fault));
  }
  for (const choice of form.querySelectorAll("[data-level]")) {
    choice.hidden = !level.includes(Number(choice.dataset.level));
    // A hidden choice of winner is cleared, so that it cannot decide a later tie unnoticed.
    if (sum && choice.hidden && choice.control.checked) form.querySelector('[name=winner][value=""]').checked = true;
  }
  document.getElementById("level")?.toggleAttribute("hidden", !level.length);
  document.getElementById("verdict").textContent = verdict;
  document.getElementById("sum").textContent = sum;
}
