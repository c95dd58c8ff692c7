import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { WebSocket } from "ws";
import {
  ClientMessageSchema,
  type JoinSchema,
  PoseMode,
  ServerMessageSchema,
  type Snapshot,
  type Welcome,
} from "../../src/generated/footfall/v1/play_pb.js";

/** A spectator made of the generated messages alone, which keeps all that it is sent. */
export class RawStream {
  welcome: Welcome | undefined;
  readonly snapshots: Snapshot[] = [];
  /** Each snapshot's ServerMessage. */
  readonly messages: Uint8Array[] = [];
  private readonly socket: WebSocket;

  constructor(url: string, join: Omit<MessageInitShape<typeof JoinSchema>, "$typeName">) {
    this.socket = new WebSocket(new URL("play", url.replace("http", "ws")));
    this.socket.on("open", () =>
      this.send({
        join: { protocolVersion: 1, pose: PoseMode.JOINTS, ...join } as MessageInitShape<typeof JoinSchema>,
      }),
    );
    this.socket.on("message", (data: Buffer, binary) => {
      if (!binary) throw new Error(data.toString());
      const bytes = new Uint8Array(data);
      const { kind } = fromBinary(ServerMessageSchema, bytes);
      if (kind.case === "welcome") this.welcome = kind.value;
      if (kind.case !== "snapshot") return;
      this.snapshots.push(kind.value);
      this.messages.push(bytes);
      this.send({ acknowledgedTick: kind.value.tick });
    });
  }

  close(): void {
    this.socket.removeAllListeners("message");
    this.socket.close(1000);
  }

  private send(message: MessageInitShape<typeof ClientMessageSchema>): void {
    this.socket.send(toBinary(ClientMessageSchema, create(ClientMessageSchema, message)));
  }
}
