import { type CharacterInfo, type Client, connect, type Entity, type Welcome } from "@footfall/client";
import { type Address, guestName } from "../address.js";
import { Figure, PERSON_HEIGHT } from "../figure/figure.js";
import { connectionNotice } from "../hud/connection-notice.js";
import { Dock } from "../hud/dock.js";
import { Hud } from "../hud/hud.js";
import { type Notice, showNotice } from "../hud/notice.js";
import { Controls } from "../input/controls.js";
import { pollGamepads } from "../input/gamepad.js";
import { listenToKeyboard } from "../input/keyboard.js";
import { listenToMouse } from "../input/mouse.js";
import { defaultOverlays } from "../panels/index.js";
import type { Stage } from "../scene/stage.js";
import { fetchModel, fetchScenery, hasControls, messageOf } from "./assets.js";
import { LockOn } from "./lock-on.js";
import { View } from "./view.js";

/** Shorter than a tick, and than the briefest press of a gamepad's button. */
const POLL_MILLISECONDS = 15;
/** A character outside these was probably exported in another unit than it was read in. */
const LIKELY_METRES = { least: 0.1, most: 20 };

/** Joins a room, and runs the page. */
export class Game {
  readonly client: Client;
  readonly overlays = defaultOverlays();
  readonly view: View;
  readonly #controls: Controls;
  readonly #hud: Hud;
  readonly #dock: Dock;
  readonly #lockOn = new LockOn();
  /** What has been asked for: the room, its level, and the bundle hashes of meshes. */
  #welcome: Welcome | undefined;
  #levelHash: bigint | undefined;
  readonly #modelHashes = new Set<bigint>();
  #levelNotice: Notice | undefined;
  /** Why the connection went, which later failures to get it back must not hide. */
  #cause = "";
  #ownId = 0;
  #drawnAt = 0;

  constructor(
    readonly stage: Stage,
    canvas: HTMLCanvasElement,
    private readonly address: Address,
  ) {
    const { room, character, token, name, spectate } = address;
    this.client = connect({
      url: new URL(".", location.href),
      room,
      character,
      token,
      player: name ?? (token ? undefined : guestName()),
      spectate: spectate ? { x: 0, y: 0, z: 0 } : undefined,
      // It may be called before connect() has returned.
      onState: () => queueMicrotask(() => this.#changeState()),
      onSnapshot: (tick) => this.view.trace(this.#dock.selected, tick),
    });
    this.view = new View(stage, this.client, this.overlays);
    this.#controls = new Controls(this.client);
    this.#hud = new Hud(stage, this.client, this.#controls);
    this.#dock = new Dock(this.client, this.overlays);
    this.#listen(canvas);
    this.#changeState();
    requestAnimationFrame(this.#frame);
  }

  #listen(canvas: HTMLCanvasElement): void {
    const [controls, dock] = [this.#controls, this.#dock];
    const on = (codes: string[], command: () => void): void => {
      for (const code of codes) controls.commands.set(code, command);
    };
    on(["KeyE", "Pad5", "Pad11"], () => {
      const { own, entities, input } = this.client;
      if (own) this.#lockOn.toggle(own, entities.values(), input);
      input.target = this.#lockOn.target;
    });
    on(["KeyI", "Pad8"], () => dock.toggle("inspector"));
    on(["KeyN", "Pad9"], () => dock.toggle("network"));
    on(["BracketLeft"], () => dock.step(-1));
    on(["BracketRight"], () => dock.step(1));
    listenToKeyboard(controls);
    listenToMouse(canvas, controls, {
      zoomBy: (factor) => this.view.camera.zoomBy(factor),
      select: (x, y) => {
        const entity = this.view.pick(x, y);
        if (!entity) return false;
        dock.select(entity.id);
        dock.show("inspector");
        return true;
      },
    });
    setInterval(() => {
      pollGamepads(controls);
      controls.advance();
    }, POLL_MILLISECONDS);
  }

  #changeState(): void {
    const { state, welcome } = this.client;
    if (welcome && welcome !== this.#welcome) {
      this.#welcome = welcome;
      // A mesh that the lost connection cut short is asked for again.
      for (const hash of this.#modelHashes)
        if (!this.view.crowd.models.has(hash)) this.#modelHashes.delete(hash);
      document.title = `${welcome.room} · Footfall`;
      if (state.kind === "playing" && state.resumed) this.#hud.feed.say("You have your character back.");
      else this.#ownId = 0;
      if (welcome.levelHash !== this.#levelHash) void this.#loadLevel(welcome);
      this.#advance(); // Now, so that the first input looks the way that the character spawned.
    }
    this.#cause = state.kind === "reconnecting" ? this.#cause || state.reason : "";
    showNotice(connectionNotice(state, this.#welcome !== undefined, this.#cause) ?? this.#levelNotice);
  }

  async #loadLevel(welcome: Welcome): Promise<void> {
    const hash = (this.#levelHash = welcome.levelHash);
    this.#levelNotice = { kind: "busy", title: "Loading the level" };
    try {
      const scenery = await fetchScenery(this.client, welcome);
      if (hash !== this.#levelHash) return;
      this.view.useScenery(scenery);
      this.#levelNotice = undefined;
    } catch (error) {
      if (hash !== this.#levelHash) return;
      this.#levelHash = undefined; // The next join tries again.
      this.#levelNotice = { kind: "stopped", title: "The level did not load", reason: messageOf(error) };
    }
    this.#changeState();
  }

  async #loadModel(character: CharacterInfo): Promise<void> {
    this.#modelHashes.add(character.bundleHash);
    try {
      const model = await fetchModel(character, this.address.token);
      if (!model || this.view.crowd.models.has(character.bundleHash)) return;
      this.view.crowd.models.set(character.bundleHash, model);
      this.stage.scene.add(model.group);
    } catch (error) {
      this.#hud.feed.say(
        `${character.name} is drawn as limbs, because its mesh did not load: ${messageOf(error)}`,
      );
    }
  }

  #advance(): void {
    this.client.update();
    const { appeared, own } = this.client;
    for (const entity of appeared) {
      if (!this.#modelHashes.has(entity.character.bundleHash)) void this.#loadModel(entity.character);
      if (entity === own) this.#takeControl(own);
    }
    this.#dock.update();
  }

  #takeControl({ id, yaw, character }: Entity): void {
    this.#controls.useButtons(character.buttons);
    if (id === this.#ownId) return;
    this.#ownId = id;
    this.client.input.look = yaw;
    void this.#checkControls(character);
    const metres = Figure.of(character).size * PERSON_HEIGHT;
    if (metres < LIKELY_METRES.least || metres > LIKELY_METRES.most) {
      const measure = `${character.name} measures ${Number(metres.toPrecision(2))} m.`;
      this.#hud.feed.say(
        `${measure} If that is wrong, give its file's unit: --unit, or unit in a character file.`,
      );
    }
  }

  async #checkControls(character: CharacterInfo): Promise<void> {
    // If its bundle does not come, the keys may as well be tried.
    this.#controls.steers = await hasControls(this.client, character).catch(() => true);
    if (this.#controls.steers) return;
    const byHand = this.client.welcome?.maySetParameters;
    if (byHand) this.#dock.show("inspector");
    const fate = byHand ? "is driven from the inspector" : "takes no input";
    this.#hud.feed.say(`With no controls, it ${fate}. footfall init can write some.`);
  }

  readonly #frame = (now: number): void => {
    const seconds = (now - this.#drawnAt) / 1000;
    this.#drawnAt = now;
    const { client, view } = this;
    try {
      this.#controls.advance();
      this.#advance();
      this.#lockOn.update(client.own, client.entities, client.input, seconds);
      client.input.target = this.#lockOn.target;
      if (view.scenery) {
        view.draw(view.scenery, this.#dock.selected, this.#controls.isActive("aim"), seconds);
        this.#hud.update(view, view.scenery, this.#lockOn);
      }
    } catch (error) {
      showNotice({ kind: "stopped", title: "The page has stopped", reason: messageOf(error) });
      throw error;
    }
    requestAnimationFrame(this.#frame);
  };
}
