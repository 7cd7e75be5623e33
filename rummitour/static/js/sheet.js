// Makes the grid of a paper sheet behave like a spreadsheet. The server does the scoring.
const PREVIEW_PAUSE_MS = 150;
const USUAL_PLAYERS = 4;
const form = document.getElementById("sheet");
const saveButton = document.getElementById("save");
const knownNames = [...document.querySelectorAll("#known-names option")].map((option) => option.value);
// Row 0 holds the names.
const rows = () => [...form.querySelectorAll("[data-cells]")].map((row) => [...row.querySelectorAll("input")]);
const isFilled = (cell) => cell.value.trim() !== "";
const namedColumns = () => rows()[0].flatMap((cell, column) => (isFilled(cell) ? [column] : []));
const blocks = () => [...form.querySelectorAll("tbody")];
const spareRows = () => ("fixedRows" in form.dataset ? 0 : Number(form.dataset.mostRows) - blocks().length);
// Enter returns to the column in which a run of Tabs began.
let startColumn = null;

function placeOf(cell) {
  const row = rows().findIndex((cells) => cells.includes(cell));
  return row < 0 ? null : [row, rows()[row].indexOf(cell)];
}

function addRow() {
  const last = blocks().pop();
  const [old, number] = [last.dataset.row, Number(last.dataset.row) + 1];
  const block = last.cloneNode(true);
  block.dataset.row = number;
  for (const element of block.querySelectorAll("*")) {
    for (const { name, value } of [...element.attributes]) {
      element.setAttribute(name, value.replace(new RegExp(`^(cell|row)-${old}\\b`), `$1-${number}`));
    }
  }
  block.querySelector("th").textContent = number;
  for (const cell of block.querySelectorAll("input")) cell.value = "";
  for (const mark of block.querySelectorAll(".mark")) mark.textContent = "";
  last.after(block);
}

function moveTo(row, column) {
  const cell = rows()[row]?.[column];
  (cell ?? saveButton).focus();
  cell?.select();
}

// Shows one spare column and one spare row, and dims the cells that have no name above them.
function arrange() {
  const named = namedColumns();
  const used = rows().flatMap((cells) => cells.flatMap((cell, column) => (isFilled(cell) ? [column] : [])));
  const shown = Math.max(USUAL_PLAYERS, Math.max(...used) + 2);
  for (const row of form.querySelectorAll("tr:not(.remark)")) {
    [...row.cells].slice(1).forEach((cell, column) => (cell.hidden = column >= shown));
  }
  for (const cells of rows().slice(1)) cells.forEach((cell, column) => cell.classList.toggle("unused", !named.includes(column)));
  if (rows().length > 1 && rows().pop().some(isFilled) && spareRows() > 0) addRow();
  for (const hint of form.querySelectorAll("[data-for]")) hint.hidden = hint.dataset.for !== form.elements.detail.value;
  const badge = form.querySelector("[data-today]");
  if (badge) badge.hidden = form.elements.date.value === badge.dataset.today;
}

// If only one name begins with what was typed, the rest of it is filled in and selected.
function completeName(cell) {
  const typed = cell.value.toLowerCase();
  const taken = rows()[0].filter((other) => other !== cell).map((other) => other.value.toLowerCase());
  const matches = knownNames.filter((name) => name.toLowerCase().startsWith(typed) && !taken.includes(name.toLowerCase()));
  if (!typed || matches.length !== 1 || cell.selectionStart !== cell.value.length) return;
  // The letters that were typed stay as they are, in case they turn out to begin a new name.
  cell.value += matches[0].slice(typed.length);
  cell.setSelectionRange(typed.length, cell.value.length);
}

let timer;
let latest = 0;
function showScores() {
  clearTimeout(timer);
  const mine = ++latest;
  timer = setTimeout(async () => {
    const body = new URLSearchParams(new FormData(form));
    body.set("preview", "");
    let marks = {};
    try {
      marks = await (await fetch(location.href, { method: "POST", body, headers: { Accept: "application/json" } })).json();
    } catch {}
    if (mine !== latest) return;
    for (const mark of form.querySelectorAll(".mark")) {
      const name = mark.id.replace(/-mark$/, "");
      const [text, isFault] = marks[name] ?? ["", false];
      mark.textContent = text;
      mark.classList.toggle("fault", isFault);
      form.elements[name]?.setAttribute("aria-invalid", isFault);
    }
  }, PREVIEW_PAUSE_MS);
}

function pressTab(row, column) {
  const cells = rows()[row];
  const named = namedColumns();
  startColumn ??= column;
  // The names end at the first empty one, and the games end at the first empty row.
  const next = row === 0 ? (isFilled(cells[column]) || named.length < 2) && cells[column + 1] && column + 1 : named.find((each) => each > column);
  if (row > 0 && !cells.some(isFilled) && form.elements.detail.value !== "winner") saveButton.focus();
  else if (next) moveTo(row, next);
  else {
    startColumn = null;
    moveTo(row + 1, named[0] ?? 0);
  }
}

form.addEventListener("keydown", (event) => {
  const place = placeOf(event.target);
  if (!place || event.isComposing || event.altKey) return;
  const [row, column] = place;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) saveButton.click();
  else if (event.key === "Tab" && !event.shiftKey) pressTab(row, column);
  else if (event.key === "Tab") {
    const before = namedColumns().filter((each) => each < column).pop();
    if (row === 0 || (before === undefined && !namedColumns().length)) return;
    moveTo(before === undefined ? row - 1 : row, before ?? namedColumns().pop());
  } else if (event.key === "Enter" && !event.shiftKey) {
    if (row > 0 && !rows()[row].some(isFilled)) saveButton.focus();
    else moveTo(row + 1, startColumn ?? column);
    startColumn = null;
  } else if (row > 0 && ["Enter", "ArrowUp", "ArrowDown"].includes(event.key)) {
    startColumn = null;
    moveTo(Math.min(row + (event.key === "ArrowDown" ? 1 : -1), rows().length - 1), column);
  } else return;
  event.preventDefault();
});
form.addEventListener("pointerdown", () => (startColumn = null));

form.addEventListener("paste", (event) => {
  const place = placeOf(event.target);
  const text = event.clipboardData.getData("text").replace(/\r/g, "").replace(/\n+$/, "");
  if (!place || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  const [row, column] = place;
  const pasted = text.split("\n").map((line) => line.replace(/\t+$/, "").split("\t"));
  const width = Math.max(...pasted.map((cells) => cells.length));
  const lacking = row + pasted.length - rows().length;
  const fits = column + width <= rows()[0].length && lacking <= spareRows() && !event.target.readOnly;
  document.getElementById("paste-too-large").hidden = fits;
  if (!fits) return;
  for (let added = 0; added < lacking; added++) addRow();
  const grid = rows();
  pasted.forEach((cells, y) => {
    for (let x = 0; x < width; x++) grid[row + y][column + x].value = (cells[x] ?? "").trim();
  });
  form.dispatchEvent(new Event("input"));
});

form.addEventListener("input", (event) => {
  if (rows()[0].includes(event.target) && event.inputType === "insertText") completeName(event.target);
  arrange();
  showScores();
});
// A name that was typed in other capitals gets its usual spelling.
form.addEventListener("focusout", ({ target }) => {
  if (!rows()[0].includes(target)) return;
  target.value = knownNames.find((name) => name.toLowerCase() === target.value.trim().toLowerCase()) ?? target.value;
});

arrange();
// After a refused save the cursor goes to the first fault, so that typing cannot change a right row.
const faultyRow = form.querySelector(".remark .fault:not(:empty)")?.closest("tbody");
const faultyCell = form.querySelector("[aria-invalid=true]") ?? faultyRow?.querySelector("input");
if (faultyCell) faultyCell.focus();
else if (!rows().slice(1).flat().some(isFilled) && matchMedia("(pointer: fine)").matches) {
  moveTo(namedColumns().length ? 1 : 0, namedColumns()[0] ?? 0);
}
