import "./styles/base.css";
import "./styles/hud.css";
import "./styles/dock.css";
import "./styles/notice.css";
import { type Address, readAddress } from "./address.js";
import { messageOf } from "./game/assets.js";
import { Game } from "./game/game.js";
import { byId } from "./hud/dom.js";
import { showNotice } from "./hud/notice.js";
import { Stage } from "./scene/stage.js";

declare global {
  /** For the browser's console, and for tests. It is no stable interface. */
  var footfall: Game;
}

function start(): void {
  // Editing only the fragment, to give a new token, loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
  let address: Address;
  try {
    address = readAddress(new URL(location.href));
  } catch (error) {
    showNotice({ kind: "stopped", title: "Check the address", reason: messageOf(error) });
    return;
  }
  const canvas = byId("canvas", HTMLCanvasElement);
  const stage = Stage.create(canvas, address.quality);
  if (!stage) {
    showNotice({
      kind: "stopped",
      title: "This browser gives no WebGL 2",
      reason: "The page needs it to draw.",
      advice: "Turn on hardware acceleration in the browser's settings, or try another browser.",
    });
    return;
  }
  globalThis.footfall = new Game(stage, canvas, address);
}

start();
