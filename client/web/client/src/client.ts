import type {
  AnimatorEvent,
  Client,
  ClientOptions,
  ConnectionState,
  Entity,
  Hit,
  Input,
  LinkFaults,
  Statistics,
} from "./api.js";
import { checkFaults, NO_FAULTS, seconds } from "./bad-link.js";
import { faultIn } from "./driver.js";
import type { Entity as EntityMessage, Snapshot, Welcome } from "./generated/footfall/v1/play_pb.js";
import { Scene } from "./scene.js";
import { joinMessage, Session } from "./session.js";
import { Socket } from "./socket.js";
import { expect, MalformedError } from "./wire/bits.js";
import { MessageReader } from "./wire/messages.js";

/** The statuses that may pass. Any other is a refusal. */
const PASSING = new Set(["UNAVAILABLE", "DEADLINE_EXCEEDED", "INTERNAL", "CANCELLED", "UNKNOWN"]);

// Seconds.
const FIRST_DELAY = 0.25;
const LONGEST_DELAY = 5;
const SETTLED = 5; // Of play, after which the next drop starts again from the first delay.
const SLOW_FRAME = 0.05; // With frames further apart than this, inputs go out between them.
const HIDDEN = 2; // With no frame for this long nobody is watching, as in a hidden tab.

/** Starts to join a room, and keeps trying until it is refused or closed. Throws if `options` are unusable. */
export function connect(options: ClientOptions): Client {
  return new ReconnectingClient(options);
}

function baseOf(address: string | URL): URL {
  const text = String(address).replace(/^ws/i, "http");
  if (!/^https?:\/\//i.test(text))
    throw new TypeError(`the url must start with http:// or https://, unlike "${text}"`);
  const url = new URL(text);
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

class ReconnectingClient implements Client {
  state: ConnectionState = { kind: "connecting" };
  readonly input: Input = { moveX: 0, moveY: 0, look: 0, pitch: 0, axes: [], target: 0 };
  readonly statistics: Statistics = {
    bytesReceived: 0,
    bytesSent: 0,
    snapshots: 0,
    roundTrip: 0,
    bufferDepth: 0,
    corrections: 0,
    serverTickSeconds: 0,
  };

  private readonly base: URL;
  private readonly SocketClass: NonNullable<ClientOptions["WebSocket"]>;
  /** A name is what gets the character back after a drop. */
  private readonly player: string;
  private readonly scene = new Scene();
  private readonly heldButtons = new Set<string>();
  private inspecting = 0;
  private faults = NO_FAULTS;

  private socket: Socket | undefined;
  /** The last to have had a snapshot. It is still drawn while the next is being made. */
  private session: Session | undefined;
  private attempts = 0;
  private joinedAt = 0;
  private lastFrame = seconds();
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private inputTimer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly options: ClientOptions) {
    this.base = baseOf(options.url);
    const SocketClass = options.WebSocket ?? ("WebSocket" in globalThis ? WebSocket : undefined);
    if (!SocketClass)
      throw new TypeError('there is no WebSocket here: pass that of the "ws" package as an option');
    this.SocketClass = SocketClass;
    const isGuest = !options.token && !options.spectate;
    this.player = options.player ?? (isGuest ? `guest-${Math.random().toString(36).slice(2, 8)}` : "");
    joinMessage(options, "", this.player); // For what it throws.
    void this.attempt();
  }

  get welcome(): Welcome | undefined {
    return this.session?.welcome;
  }

  get renderTick(): number {
    return this.session?.replica.renderTick ?? 0;
  }

  get entities(): ReadonlyMap<number, Entity> {
    return this.scene.entities;
  }

  get own(): Entity | undefined {
    return this.scene.entities.get(this.welcome?.entities[0] ?? 0);
  }

  get appeared(): readonly Entity[] {
    return this.scene.appeared;
  }

  get vanished(): readonly Entity[] {
    return this.scene.vanished;
  }

  get events(): readonly AnimatorEvent[] {
    return this.scene.events.due;
  }

  get hits(): readonly Hit[] {
    return this.scene.hits.due;
  }

  get inspected(): EntityMessage | undefined {
    return this.scene.inspected;
  }

  update(): void {
    const fault = faultIn(this.input);
    if (fault) throw new RangeError(fault);
    this.lastFrame = seconds();
    this.session?.draw(this.lastFrame);
    this.flush(this.lastFrame, this.input);
  }

  setButton(name: string, down: boolean): boolean {
    if (down) this.heldButtons.add(name);
    else this.heldButtons.delete(name);
    return this.state.kind === "playing" && (this.session?.driver?.setButton(name, down) ?? false);
  }

  setParameter(name: string, value: number | boolean): void {
    const { session } = this;
    if (!session?.driver) throw new Error("this client drives no entity");
    if (!session.welcome.maySetParameters) throw new Error("this room does not let players set parameters");
    const { character } = session.driver;
    const index = character.parameters.findIndex((parameter) => parameter.name === name);
    if (index < 0) throw new Error(`${character.name} has no parameter "${name}"`);
    if (!Number.isFinite(Number(value))) throw new RangeError(`the value for "${name}" is not finite`);
    session.parameters.set(index, Number(value));
  }

  inspect(entity: number): void {
    if (entity >>> 0 !== entity) throw new RangeError(`${entity} is no entity's id`);
    if (entity === this.inspecting) return;
    this.inspecting = entity;
    if (this.session) this.session.inspecting = entity;
    this.scene.inspections.clear();
    this.scene.inspected = undefined;
  }

  async fetchBundle(hash: bigint): Promise<Uint8Array> {
    const token = await this.token();
    const url = new URL(`bundles/${hash.toString(16).padStart(16, "0")}`, this.base);
    const response = await fetch(url, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
    if (!response.ok)
      throw new Error(`${url.pathname}: ${response.status} ${(await response.text()).trim()}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  simulate(faults: Partial<LinkFaults>): void {
    const { roundTrip = 0, jitter = 0, stall = 0, stallEvery = 0 } = faults;
    const checked = checkFaults({ roundTrip, jitter, stall, stallEvery });
    this.faults = roundTrip + jitter + stall > 0 ? checked : NO_FAULTS;
  }

  close(): void {
    if (this.state.kind === "closed") return;
    this.socket?.close();
    this.enter({ kind: "closed" });
  }

  private async token(): Promise<string> {
    const { token = "" } = this.options;
    return typeof token === "string" ? token : token();
  }

  private isHidden(now: number): boolean {
    return now - this.lastFrame > HIDDEN;
  }

  private enter(state: ConnectionState): void {
    clearTimeout(this.retryTimer);
    clearInterval(this.inputTimer);
    if (state.kind === "reconnecting")
      this.retryTimer = setTimeout(() => void this.attempt(), state.delay * 1000);
    if (state.kind === "playing")
      this.inputTimer = setInterval(() => this.flushBetweenFrames(), 1000 / (this.welcome?.tickRate ?? 1));
    this.state = state;
    this.options.onState?.(state);
  }

  private async attempt(): Promise<void> {
    let token: string;
    try {
      token = await this.token();
    } catch (error) {
      this.end("UNAVAILABLE", `could not get a token: ${messageOf(error)}`);
      return;
    }
    try {
      if (this.state.kind !== "closed") this.open(token);
    } catch (error) {
      this.end("FAILED_PRECONDITION", messageOf(error)); // Such as ws: from a page that came by https:.
    }
  }

  private open(token: string): void {
    const url = new URL("play", this.base.href.replace(/^http/, "ws"));
    const reader = new MessageReader();
    let session: Session | undefined;
    const handle = (bytes: Uint8Array): void => {
      const kind = reader.read(bytes);
      if (kind?.case === "welcome") {
        expect(!session, "it is a second welcome");
        session = new Session(kind.value, this.scene, this.statistics);
      } else if (kind?.case === "snapshot") {
        expect(session !== undefined, "it is a snapshot before the welcome");
        this.receive(session, kind.value);
      }
    };
    this.socket = new Socket(this.SocketClass, url, joinMessage(this.options, token, this.player), {
      // A hidden tab's timers come too seldom to release delayed messages.
      faults: () => (this.isHidden(seconds()) ? NO_FAULTS : this.faults),
      end: (code, reason) => this.end(code, reason),
      receive: (bytes) => {
        this.statistics.bytesReceived += bytes.length;
        try {
          handle(bytes);
        } catch (error) {
          if (!(error instanceof MalformedError)) throw error;
          this.socket?.close();
          this.end("DATA_LOSS", `the server sent a malformed message: ${error.message}`);
        }
      },
    });
  }

  private receive(session: Session, snapshot: Snapshot): void {
    const now = seconds();
    const isFirst = session !== this.session;
    if (isFirst || this.isHidden(now)) this.scene.dropNotices();
    session.inspecting = this.inspecting;
    session.receive(snapshot, now);
    if (isFirst) {
      this.session = session;
      this.joinedAt = now;
      for (const name of this.heldButtons) session.driver?.setButton(name, true);
      this.enter({ kind: "playing", resumed: session.welcome.resumed });
    }
    this.flushBetweenFrames();
    this.options.onSnapshot?.(session.replica.newestTick);
  }

  /** Keeps acknowledgements going with no frames, and inputs with slow ones. */
  private flushBetweenFrames(): void {
    const now = seconds();
    if (now - this.lastFrame < SLOW_FRAME) return;
    this.flush(now, this.isHidden(now) || faultIn(this.input) ? undefined : this.input);
  }

  private flush(now: number, input: Input | undefined): void {
    const bytes = this.state.kind === "playing" ? this.session?.takeOutgoing(now, input) : undefined;
    if (!bytes) return;
    this.statistics.bytesSent += bytes.length;
    this.socket?.send(bytes);
  }

  private end(code: string, reason: string): void {
    if (this.state.kind === "closed") return;
    // After an outage everyone comes back at once, which the server may take only in turns.
    const isCrowded = code === "RESOURCE_EXHAUSTED" && this.state.kind === "reconnecting" && this.session;
    if (!PASSING.has(code) && !isCrowded) {
      this.enter(code === "OK" ? { kind: "closed" } : { kind: "refused", code, reason });
      return;
    }
    if (this.state.kind === "playing" && seconds() - this.joinedAt > SETTLED) this.attempts = 0;
    // The spread keeps a room's players from all coming back at once.
    const delay = Math.min(FIRST_DELAY * 2 ** this.attempts, LONGEST_DELAY) * (1 - Math.random() / 4);
    this.enter({ kind: "reconnecting", reason, attempt: ++this.attempts, delay });
  }
}
