import type { Controls } from "./controls.js";

/** A field takes every key. A button, box or slider takes only those that work it. */
function belongsToPage({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, textarea, input:not([type=checkbox], [type=range])")) return true;
  return target.matches("button, input, summary") && /^(Space|Enter|Arrow\w+)$/.test(code);
}

export function listenToKeyboard(controls: Controls): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToPage(event) || !controls.uses(event.code))
      return;
    event.preventDefault();
    controls.set(event.code, true);
  });
  addEventListener("keyup", ({ code }) => controls.set(code, false));
  // A key that is let go in another window sends nothing here.
  addEventListener("blur", () => controls.releaseAll());
  // What the mouse has worked gives the focus up, or the next jump would work it again. A label passes the focus
  // on after this event.
  addEventListener("pointerup", () =>
    setTimeout(() => {
      const focused = document.activeElement;
      if (focused instanceof HTMLElement && focused.matches("button, summary, [type=checkbox], [type=range]"))
        focused.blur();
    }),
  );
}
