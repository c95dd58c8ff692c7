import { create, toBinary } from "@bufbuild/protobuf";
import type { ClientOptions, Input, Statistics } from "./api.js";
import { Driver } from "./driver.js";
import {
  ClientMessageSchema,
  Encoding,
  ParameterChangeSchema,
  type PlayerInput,
  PoseMode,
  type Snapshot,
  type Welcome,
} from "./generated/footfall/v1/play_pb.js";
import { RenderClock } from "./render-clock.js";
import { Replica } from "./replica.js";
import type { Scene } from "./scene.js";
import { expect } from "./wire/bits.js";

const PROTOCOL_VERSION = 1;
const ROUND_TRIP_SMOOTHING = 0.2; // The share of each new measurement.

export function joinMessage(options: ClientOptions, token: string, player: string): Uint8Array {
  const { room, character, spectate, snapshotInterval, byteBudget } = options;
  const join = {
    protocolVersion: PROTOCOL_VERSION,
    room,
    spawns: spectate ? [] : [{ character }],
    pose: PoseMode.JOINTS,
    encoding: Encoding.PACKED,
    focus: spectate && { x: spectate.x, y: spectate.y, z: spectate.z },
    snapshotInterval,
    byteBudget,
    token,
    player,
  };
  return toBinary(ClientMessageSchema, create(ClientMessageSchema, { join }));
}

/** One stay in a room, from its Welcome on. It knows no socket or clock; times are local seconds. */
export class Session {
  readonly replica: Replica;
  /** From the first snapshot on, unless this is a spectator. */
  driver: Driver | undefined;
  /** The entity to inspect; 0 for none. */
  inspecting = 0;
  /** Values to send, by the index of the parameter. */
  readonly parameters = new Map<number, number>();

  private readonly clock: RenderClock;
  private readonly inputs: PlayerInput[] = [];
  private acknowledged = 0;
  private sentInspecting = 0;

  constructor(
    readonly welcome: Welcome,
    private readonly scene: Scene,
    private readonly statistics: Statistics,
  ) {
    this.replica = new Replica(welcome);
    this.clock = new RenderClock(welcome.tickRate, welcome.snapshotInterval);
  }

  /** Throws MalformedError. */
  receive(snapshot: Snapshot, now: number): void {
    const { scene, statistics, replica } = this;
    for (const event of replica.apply(snapshot)) scene.events.add(event);
    for (const { tick, victim, attacker, hitbox, point, cause, blocked } of snapshot.hits) {
      expect(tick <= snapshot.tick, "a hit is in the future");
      const { x = 0, y = 0, z = 0 } = point ?? {};
      scene.hits.add({ tick: Number(tick), victim, attacker, hitbox, point: { x, y, z }, cause, blocked });
    }
    if (this.inspecting !== 0) {
      const message = snapshot.inspected?.id === this.inspecting ? snapshot.inspected : undefined;
      scene.inspections.add({ tick: replica.newestTick, entity: this.inspecting, message });
    }
    this.clock.observe(replica.newestTick, now);
    this.steerDriver(snapshot, now);

    statistics.snapshots++;
    statistics.serverTickSeconds = snapshot.tickMicroseconds / 1e6;
    if (replica.corrected) statistics.corrections++;
  }

  /** Moves the scene to this frame's moment. */
  draw(now: number): void {
    const { replica } = this;
    this.clock.advance(now);
    replica.advance(this.clock.tick);
    this.scene.show(replica);
    this.statistics.bufferDepth = (replica.newestTick - replica.renderTick) / replica.terms.tickRate;
  }

  /** The next ClientMessage, if there is anything to say. With no `input`, the player has let go. */
  takeOutgoing(now: number, input: Input | undefined): Uint8Array | undefined {
    const { driver, inputs, parameters, replica } = this;
    if (input) driver?.advance(now, input, replica.renderTick, inputs);
    else driver?.pause();
    // All else waits for the next input, if there is one in every tick.
    const inspect = this.inspecting === this.sentInspecting ? undefined : this.inspecting;
    const hasNews = this.acknowledged !== replica.newestTick || inspect !== undefined || parameters.size > 0;
    if (input && driver ? inputs.length === 0 : !hasNews) return undefined;

    const message = create(ClientMessageSchema, {
      acknowledgedTick: BigInt(replica.newestTick),
      inputs,
      inspect,
    });
    for (const [parameter, value] of parameters) {
      message.parameters.push(create(ParameterChangeSchema, { entity: driver?.entity, parameter, value }));
    }
    const bytes = toBinary(ClientMessageSchema, message);
    this.acknowledged = replica.newestTick;
    this.sentInspecting = this.inspecting;
    inputs.length = 0;
    parameters.clear();
    return bytes;
  }

  private steerDriver({ appliedInputs, spareInput }: Snapshot, now: number): void {
    const own = this.replica.find(this.welcome.entities[0] ?? 0);
    if (!own) return;
    this.driver ??= new Driver(own.id, own.character, this.welcome.tickRate);
    const roundTrip = this.driver.hear(Number(appliedInputs[0] ?? 0), spareInput, now);
    if (roundTrip === undefined) return;
    const share = this.statistics.roundTrip === 0 ? 1 : ROUND_TRIP_SMOOTHING;
    this.statistics.roundTrip += (roundTrip - this.statistics.roundTrip) * share;
  }
}
