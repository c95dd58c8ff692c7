// Which keys press which of a character's buttons.
//
// A code is a `KeyboardEvent.code`, or `Pad` and a button of the standard gamepad, or one of the three below.

/** The left mouse button while not aiming, and while aiming; and the right. */
export const CLICK = "Click";
export const AIMED_CLICK = "AimedClick";
export const RIGHT_CLICK = "RightClick";

export type Role = "run" | "crouch" | "jump" | "attack" | "aim" | "shoot";

export interface Binding {
  /** The character's name for it. */
  button: string;
  role?: Role;
  /** It is down while any of these is. */
  codes: string[];
  /** Each press of one of these latches it, or lets it go. */
  toggles: string[];
  /** What is written on the key, and on the gamepad's button. */
  key: string;
  pad: string;
}

const USUAL: readonly (Omit<Binding, "button" | "toggles"> & { names: RegExp; toggles?: string[] })[] = [
  {
    role: "run",
    names: /^(run|sprint)$/i,
    codes: ["ShiftLeft", "ShiftRight", "Pad4", "Pad10"],
    key: "Shift",
    pad: "LB",
  },
  { role: "crouch", names: /^(crouch|duck|sneak)$/i, codes: ["KeyC", "Pad1"], key: "C", pad: "B" },
  { role: "jump", names: /^jump$/i, codes: ["Space", "Pad0"], key: "Space", pad: "A" },
  { role: "attack", names: /^(attack|punch|melee)$/i, codes: ["KeyF", CLICK, "Pad2"], key: "F", pad: "X" },
  {
    role: "aim",
    names: /^(aim|draw)$/i,
    codes: [RIGHT_CLICK, "Pad6"],
    toggles: ["KeyQ", "Pad3"],
    key: "Q",
    pad: "LT",
  },
  { role: "shoot", names: /^(shoot|fire)$/i, codes: ["KeyR", AIMED_CLICK, "Pad7"], key: "R", pad: "RT" },
];

/** Enough for the 32 buttons that a character may have. */
const SPARE_KEYS = [
  ..."1 2 3 4 5 6 7 8 9 0".split(" ").map((key) => ({ code: `Digit${key}`, key })),
  ..."Z X V B G T Y U O P J K L M".split(" ").map((key) => ({ code: `Key${key}`, key })),
  ..."1 2 3 4 5 6 7 8".split(" ").map((key) => ({ code: `Numpad${key}`, key: `Num ${key}` })),
];
const DIRECTION_PAD = ["↑", "↓", "←", "→"];
const FIRST_DIRECTION_BUTTON = 12;

/** Buttons with usual names get the usual keys, and come first. */
export function bind(buttons: readonly string[]): Binding[] {
  const usual = USUAL.flatMap(({ names, toggles = [], ...rest }) => {
    const button = buttons.find((name) => names.test(name));
    return button === undefined ? [] : { ...rest, button, toggles };
  });
  const others = buttons.filter((name) => !usual.some(({ button }) => button === name));
  const spare = others.slice(0, SPARE_KEYS.length).map((button, i) => {
    const { code, key } = SPARE_KEYS[i]!;
    const pad = DIRECTION_PAD[i];
    const codes = pad ? [code, `Pad${FIRST_DIRECTION_BUTTON + i}`] : [code];
    return { button, codes, toggles: [], key, pad: pad ?? key };
  });
  return [...usual, ...spare];
}
