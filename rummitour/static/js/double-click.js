// Makes a double click do one thing. This is not a module, so that it runs before the page is drawn:
// the second click often lands on the next page, where another button is under the pointer.
{
  const WITHIN_MS = 800;
  const WITHIN_PIXELS = 10;
  const KEY = "last-click";
  // Tiles and the timer's buttons are meant to be pressed several times in a row.
  const REPEATABLE = ".keypad, [data-repeatable]";
  const ACTS = "a[href], button, summary, label, [type=checkbox], [type=submit]";
  let last = null;

  const remember = (click) => {
    last = click;
    try {
      sessionStorage.setItem(KEY, JSON.stringify(click));
    } catch {}
  };
  try {
    last = JSON.parse(sessionStorage.getItem(KEY));
  } catch {}

  // A click on a label is followed by one that the browser makes on the label's field.
  let labelledField = null;
  const onClick = (event) => {
    const control = event.target.closest?.(ACTS);
    const isEcho = event.target === labelledField;
    labelledField = null;
    if (isEcho || !control || !event.detail || control.closest(REPEATABLE)) return;
    const click = { at: Date.now(), x: event.clientX, y: event.clientY };
    const near = last && Math.hypot(click.x - last.x, click.y - last.y) <= WITHIN_PIXELS;
    if (near && Math.abs(click.at - last.at) < WITHIN_MS) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    if (control.control !== event.target) labelledField = control.control;
    remember(click);
  };
  window.addEventListener("click", onClick, true);
  // Someone who has typed in between is not double-clicking.
  window.addEventListener("input", ({ target }) => target.type !== "checkbox" && target.type !== "radio" && remember(null), true);

  // A second submission is ignored while the first is pending, as after pressing Enter twice.
  let sentAt = 0;
  window.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    if (Date.now() - sentAt < 3000) event.preventDefault();
    else sentAt = Date.now();
  });
  window.addEventListener("pageshow", () => (sentAt = 0));
}
