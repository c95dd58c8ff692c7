// The whole public surface. docs/typescript.md is the manual.
//
// Space is right-handed with +Y up, and a character faces +Z, as in three.js. Units are metres, seconds and
// radians. What `Client.update` gives is overwritten by the next call, so copy what you keep.

import type {
  CharacterInfo,
  CharacterInfo_ClipEvent,
  Entity as EntityMessage,
  Welcome,
} from "./generated/footfall/v1/play_pb.js";

export interface ClientOptions {
  /** The server's HTTP address, such as `http://127.0.0.1:7471`. */
  url: string | URL;
  /** The server's first, if left out. */
  room?: string;
  /** The room's first, if left out. */
  character?: string;
  /** Watch from this point, and drive nothing. */
  spectate?: Vector3;
  /** A join token. A function is asked before each attempt, so that a token cannot expire between them. */
  token?: string | (() => string | Promise<string>);
  /** Who is joining a server with no keys. If left out, a guest's name is made up. */
  player?: string;
  /** Asks for a snapshot only in every Nth tick. */
  snapshotInterval?: number;
  /** Asks for fewer bytes a second than the room allows. */
  byteBudget?: number;
  /** Called with each new `Client.state`. */
  onState?: (state: ConnectionState) => void;
  /** Called as each snapshot comes, when `Entity.newest` has moved on. */
  onSnapshot?: (tick: number) => void;
  /** For Node before 22, which has none of its own: the class from the `ws` package. */
  WebSocket?: new (url: string) => unknown;
}

export type ConnectionState =
  | { readonly kind: "connecting" }
  /** `resumed`: the player has the character that they had before. */
  | { readonly kind: "playing"; readonly resumed: boolean }
  /** It tries again after `delay` seconds, and stays in this state until it is playing or refused. */
  | {
      readonly kind: "reconnecting";
      readonly reason: string;
      readonly attempt: number;
      readonly delay: number;
    }
  /** Trying again would not help. `code` is a gRPC status name, such as `UNAUTHENTICATED`. */
  | { readonly kind: "refused"; readonly reason: string; readonly code: string }
  | { readonly kind: "closed" };

export interface Client {
  readonly state: ConnectionState;
  /** The room and its characters. A new object after each join. */
  readonly welcome: Welcome | undefined;

  /** Call it once in each frame: it sends the inputs that are due, and moves all that follows to this moment. */
  update(): void;
  /** The fractional tick being shown. */
  readonly renderTick: number;
  /** All that is to be drawn, by id. While the connection is down, they stand still. */
  readonly entities: ReadonlyMap<number, Entity>;
  /** The one that this client drives. */
  readonly own: Entity | undefined;
  /** What the last `update` added to `entities`. A new join replaces them all: handle `vanished` first. */
  readonly appeared: readonly Entity[];
  readonly vanished: readonly Entity[];
  /** What happened between the last frame's moment and this one's, in order. */
  readonly events: readonly AnimatorEvent[];
  readonly hits: readonly Hit[];

  /** What the player holds. Write to it; it is sent in every tick. */
  readonly input: Input;
  /** No press is lost, however short. Returns false if the character has no such button, or is not playing. */
  setButton(name: string, down: boolean): boolean;
  /** Sets a parameter of `own`. Throws if it has none of that name, or without `welcome.maySetParameters`. */
  setParameter(name: string, value: number | boolean): void;

  /** Asks for the clips, weights and IK goals of one entity, or with 0 of none. */
  inspect(entity: number): void;
  /** Those, at the last tick before `renderTick`. It is the `Entity` of play.proto, so its angles are degrees. */
  readonly inspected: EntityMessage | undefined;
  /** The bytes of a `CharacterInfo.bundleHash` or of `Welcome.levelHash`. */
  fetchBundle(hash: bigint): Promise<Uint8Array>;

  readonly statistics: Readonly<Statistics>;
  /** Makes the connection worse, to see how a game bears it. What is left out is 0. */
  simulate(faults: Partial<LinkFaults>): void;

  /** Leaves the room, for good. */
  close(): void;
}

export interface Vector3 {
  x: number;
  y: number;
  z: number;
}

/** Numbers for each joint in `Pose.joints`: position x, y, z; rotation x, y, z, w; and scale. */
export const JOINT_STRIDE = 8;

/** An entity at one moment. Lists are in the order of its `CharacterInfo`. */
export interface Pose {
  readonly position: Readonly<Vector3>;
  /** About +Y: 0 faces +Z, and a quarter turn +X. */
  readonly yaw: number;
  readonly scale: number;
  /** Metres a second, in world space. */
  readonly velocity: Readonly<Vector3>;
  /** Changes when the entity is teleported, and so should not be smoothed. */
  readonly teleports: number;
  /** A bool or trigger is 0 or 1. */
  readonly parameters: Float64Array;
  readonly curves: Float64Array;
  readonly layers: readonly Readonly<LayerState>[];
  /** In model space: apply `scale`, `yaw` and `position` to reach the world. Computed only if it is read. */
  readonly joints: Float32Array;
}

export interface LayerState {
  /** Into the layer's `states`; -1 if it has none. */
  state: number;
  /** Normalised, and not wrapped. */
  time: number;
  /** -1 outside a transition. */
  next: number;
  nextTime: number;
  progress: number;
  weight: number;
}

/** An entity as this frame should draw it. */
export interface Entity extends Pose {
  readonly id: number;
  readonly character: CharacterInfo;
  /** Who drives it; empty if they have no name. */
  readonly player: string;
  /** As the server's latest snapshot has it, with no delay and no smoothing. Computed only if it is read. */
  readonly newest: Pose;
}

export interface Input {
  /** The stick, relative to `look`: x is right and y is forward. */
  moveX: number;
  moveY: number;
  /** As `Pose.yaw`. */
  look: number;
  /** Above the horizon. */
  pitch: number;
  /** In the order of `CharacterInfo.axes`, each from -1 to 1. */
  axes: number[];
  /** The id of the entity that is locked on to; 0 for none. */
  target: number;
}

export interface AnimatorEvent {
  readonly tick: number;
  readonly entity: number;
  readonly kind: "clip" | "enter" | "exit";
  /** Of the clip's event, or of the state. */
  readonly name: string;
  readonly layer: number;
  /** The index of the clip, or of the state. */
  readonly subject: number;
  /** Of the clip within its layer; 1 for a state. */
  readonly weight: number;
  /** What a clip's event carries. */
  readonly payload: CharacterInfo_ClipEvent | undefined;
}

export interface Hit {
  readonly tick: number;
  readonly victim: number;
  /** 0 for none. */
  readonly attacker: number;
  /** Into the victim's `CharacterInfo.hitboxes`. */
  readonly hitbox: number;
  /** In world space, on the victim as the attacker saw them. */
  readonly point: Readonly<Vector3>;
  /** The weapon, or the game's own label. */
  readonly cause: string;
  readonly blocked: boolean;
}

/** Counts run on across reconnections. */
export interface Statistics {
  bytesReceived: number;
  bytesSent: number;
  snapshots: number;
  /** From sending an input to seeing it applied, which includes its wait for a tick. 0 for a spectator. */
  roundTrip: number;
  /** Seconds of snapshots ahead of `renderTick`. Below 0, entities are carried on by guesswork. */
  bufferDepth: number;
  /** How often such a guess was over a centimetre out, and had to be eased back. */
  corrections: number;
  /** How long the server's last tick took. */
  serverTickSeconds: number;
}

/** In seconds. Messages stay whole and in order, as TCP keeps them. */
export interface LinkFaults {
  roundTrip: number;
  /** Up to this is added to each message. */
  jitter: number;
  /** Nothing arrives, either way, for this long, */
  stall: number;
  /** once in this time. */
  stallEvery: number;
}
