import { byId, setText } from "./dom.js";

export interface Notice {
  /** `busy` will pass by itself. `stopped` needs the user, and offers to try again. */
  kind: "busy" | "stopped";
  title: string;
  reason?: string;
  advice?: string;
}

/** Says why there is no game, over whatever was last drawn. With nothing, takes that away. */
export function showNotice(notice: Notice | undefined): void {
  const curtain = byId("notice", HTMLElement);
  curtain.hidden = !notice;
  if (!notice) return;
  curtain.dataset.kind = notice.kind;
  setText(byId("notice-title", HTMLElement), notice.title);
  setText(byId("notice-reason", HTMLElement), notice.reason ?? "");
  setText(byId("notice-advice", HTMLElement), notice.advice ?? "");
  byId("notice-retry", HTMLElement).onclick = () => location.reload();
  if (notice.kind === "stopped" && document.pointerLockElement) document.exitPointerLock();
}
