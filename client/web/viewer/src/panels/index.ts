import "./panels.css";

export { Inspector } from "./inspector.js";
export { NetworkPanel } from "./network-panel.js";
export { defaultOverlays, type Overlays } from "./switches.js";
