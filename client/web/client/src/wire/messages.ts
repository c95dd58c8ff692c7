import { fromBinary } from "@bufbuild/protobuf";
import { type ServerMessage, ServerMessageSchema } from "../generated/footfall/v1/play_pb.js";
import { expect, MalformedError } from "./bits.js";

const MAX_MESSAGE_BYTES = 256 << 20; // Fragments joined. A snapshot of 100,000 entities is a tenth of it.

function parse(bytes: Uint8Array): ServerMessage["kind"] {
  try {
    return fromBinary(ServerMessageSchema, bytes, { readUnknownFields: false }).kind;
  } catch (cause) {
    throw new MalformedError("it is no ServerMessage", { cause });
  }
}

/** Parses a stream's messages, and joins those that come in fragments. */
export class MessageReader {
  private pieces: Uint8Array[] = [];
  private length = 0;

  /** Undefined while more fragments are to come. */
  read(bytes: Uint8Array): ServerMessage["kind"] | undefined {
    const kind = parse(bytes);
    if (kind.case !== "fragment") return kind;
    const { data, last } = kind.value;
    if (data.length > 0) this.pieces.push(data);
    this.length += data.length;
    expect(this.length <= MAX_MESSAGE_BYTES, "its fragments come to over 256 MiB");
    if (!last) return undefined;

    const whole = new Uint8Array(this.length);
    let at = 0;
    for (const piece of this.pieces) {
      whole.set(piece, at);
      at += piece.length;
    }
    this.pieces = [];
    this.length = 0;
    return parse(whole);
  }
}
