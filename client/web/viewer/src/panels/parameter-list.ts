import { type CharacterInfo, type Client, type Entity, ParameterType } from "@footfall/client";
import { make, setText } from "../hud/dom.js";
import type { Controller } from "./controller.js";
import { button, fixed, label } from "./widgets.js";

const SETTLING = 1; // Seconds, beyond the round trip, for which a control keeps what the user gave it.
const LARGEST = 2 ** 31 - 1; // That an int holds.
const SLIDER_STEPS = 200;

interface Row {
  element: HTMLElement;
  show(value: number): void;
}

type Setter = (value: number) => void;

function input(type: string, name: string, set: Setter | undefined): HTMLInputElement {
  return Object.assign(make("input", ""), { type, ariaLabel: name, disabled: !set });
}

function numberRow(name: string, isInt: boolean, [low, high]: [number, number], set?: Setter): Row {
  const slider = input("range", name, set);
  const step = isInt ? 1 : 10 ** Math.floor(Math.log10((high - low) / (SLIDER_STEPS / 2)));
  Object.assign(slider, { min: Math.floor(low / step) * step, max: Math.ceil(high / step) * step, step });
  const box = Object.assign(input("number", `${name} value`, set), { step: isInt ? 1 : "any" });
  let shown = 0;
  const write = (value: number): string => (box.value = fixed(value, isInt ? 0 : 2));
  slider.oninput = () => {
    write(slider.valueAsNumber);
    set?.(slider.valueAsNumber);
  };
  box.onchange = () => {
    const value = isInt ? Math.round(box.valueAsNumber) : box.valueAsNumber;
    box.blur();
    if (Math.abs(value) <= LARGEST) set?.(value);
    else write(shown);
  };
  return {
    element: make("div", "ins-parameter", label(name), slider, box),
    show(value) {
      slider.valueAsNumber = shown = value;
      if (document.activeElement !== box) write(value);
    },
  };
}

function flagRow(name: string, isTrigger: boolean, set?: Setter): Row {
  const lamp = input("checkbox", name, set);
  lamp.onchange = () => set?.(Number(lamp.checked));
  lamp.classList.toggle("trigger", isTrigger);
  return {
    element: make("label", "ins-flag", lamp, label(name)),
    show: (value) => (lamp.checked = value !== 0),
  };
}

/** It is lit while the trigger waits for a transition to take it. */
function triggerButton(name: string, set: Setter): Row {
  const element = button(name, () => set(1), "pn-name");
  element.title = `Fire ${name}`;
  return { element, show: (value) => element.classList.toggle("waiting", value !== 0) };
}

/** A character's parameters and curves. With `editable`, those that no rule writes can be set by hand. */
export class ParameterList {
  readonly element = make("div", "ins-parameters");
  readonly #rows: (Row & { shown: number; editedAt: number })[];
  readonly #curves: HTMLElement[];

  constructor(
    private readonly client: Client,
    { parameters, curves }: CharacterInfo,
    controller: Controller,
    editable: boolean,
  ) {
    const numbers = make("div", "");
    const flags = make("div", "ins-flags");
    const triggers = make("div", "ins-triggers");
    this.#rows = parameters.map(({ name, type, controlled }, index) => {
      const set = editable && !controlled ? (value: number) => this.#set(index, name, value) : undefined;
      let row: Row;
      if (type === ParameterType.FLOAT || type === ParameterType.INT) {
        row = numberRow(name, type === ParameterType.INT, controller.rangeOf(index), set);
        numbers.append(row.element);
      } else if (type === ParameterType.TRIGGER && set) {
        row = triggerButton(name, set);
        triggers.append(row.element);
      } else {
        row = flagRow(name, type === ParameterType.TRIGGER, set);
        flags.append(row.element);
      }
      return { ...row, shown: NaN, editedAt: -Infinity };
    });
    // Columns are wide enough for the longest name, with its lamp.
    const longest = Math.max(
      0,
      ...[...flags.querySelectorAll(".pn-name")].map((name) => name.textContent.length),
    );
    flags.style.setProperty("--column", `${longest * 0.85 + 3}ch`);
    this.#curves = curves.map(() => make("b", ""));
    this.element.append(numbers, flags, triggers);
    if (parameters.length === 0) this.element.append(make("p", "pn-note", "It has none."));
    if (editable && parameters.some(({ controlled }) => controlled)) {
      const flag = make("code", "", "footfall demo --no-controls");
      this.element.append(
        make("p", "pn-note", "The controls write those that are locked. ", flag, " frees them."),
      );
    }
    if (curves.length === 0) return;
    const cells = curves.map((name, index) => make("div", "ins-flag", label(name), this.#curves[index]!));
    this.element.append(make("h3", "", "Curves"), make("div", "ins-flags", ...cells));
  }

  update({ parameters, curves }: Entity): void {
    const settled = performance.now() / 1000 - SETTLING - this.client.statistics.roundTrip;
    this.#rows.forEach((row, index) => {
      const value = parameters[index]!;
      if (value !== row.shown && row.editedAt < settled) row.show((row.shown = value));
    });
    this.#curves.forEach((figure, index) => setText(figure, fixed(curves[index]!)));
  }

  #set(index: number, name: string, value: number): void {
    Object.assign(this.#rows[index]!, { shown: NaN, editedAt: performance.now() / 1000 });
    this.client.setParameter(name, value);
  }
}
