import type { ClientOptions, LinkFaults } from "./api.js";
import { Pipe, seconds } from "./bad-link.js";

const SILENCE_LIMIT = 10; // Seconds. The server allows the same.
const LEAVE = 1000;
const TOO_BIG = 1009;
const FIRST_STATUS = 4000;

// prettier-ignore
const STATUS_NAMES = [
  "OK", "CANCELLED", "UNKNOWN", "INVALID_ARGUMENT", "DEADLINE_EXCEEDED", "NOT_FOUND", "ALREADY_EXISTS",
  "PERMISSION_DENIED", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION", "ABORTED", "OUT_OF_RANGE", "UNIMPLEMENTED",
  "INTERNAL", "UNAVAILABLE", "DATA_LOSS", "UNAUTHENTICATED",
];

function statusOf(closeCode: number): string {
  if (closeCode === LEAVE) return "OK";
  if (closeCode === TOO_BIG) return "RESOURCE_EXHAUSTED";
  return STATUS_NAMES[closeCode - FIRST_STATUS] ?? "UNAVAILABLE";
}

export interface SocketHost {
  faults(): LinkFaults;
  receive(bytes: Uint8Array): void;
  /** At most once, and never after `close`. `code` is a gRPC status name. */
  end(code: string, reason: string): void;
}

/** One Play stream over a WebSocket, behind a link that can be made worse. */
export class Socket {
  private readonly socket: WebSocket;
  private readonly inbound = new Pipe((bytes) => this.host.receive(bytes));
  private readonly outbound = new Pipe((bytes) => this.socket.send(bytes));
  private readonly watchdog = setInterval(() => this.checkSilence(), 1000);
  private lastHeard = seconds();
  private opened = false;
  private over = false;
  /** A close frame holds only 123 bytes, so the server first sends its whole reason as text. */
  private reason = "";
  private error = "";

  constructor(
    Class: NonNullable<ClientOptions["WebSocket"]>,
    private readonly url: URL,
    join: Uint8Array,
    private readonly host: SocketHost,
  ) {
    try {
      this.socket = new Class(url.href) as WebSocket;
    } catch (error) {
      clearInterval(this.watchdog);
      throw error;
    }
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      this.opened = true;
      this.send(join);
    };
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (this.over) return;
      this.lastHeard = seconds();
      if (typeof data === "string") this.reason = data;
      else this.inbound.send(new Uint8Array(data), host.faults());
    };
    this.socket.onerror = (event) => {
      // Node says why; a browser does not.
      if ("message" in event && typeof event.message === "string") this.error = event.message;
    };
    this.socket.onclose = ({ code, reason }) =>
      this.end(statusOf(code), this.reason || reason || this.describeLoss());
  }

  send(bytes: Uint8Array): void {
    if (!this.over) this.outbound.send(bytes, this.host.faults());
  }

  /** With `OK` the player leaves. With any other status, the server keeps their character for a while. */
  close(code = "OK"): void {
    if (this.over) return;
    this.over = true;
    clearInterval(this.watchdog);
    this.inbound.clear();
    this.outbound.clear();
    this.socket.close(code === "OK" ? LEAVE : FIRST_STATUS + STATUS_NAMES.indexOf(code));
  }

  private describeLoss(): string {
    const loss = this.opened ? "the connection was lost" : `could not connect to ${this.url.host}`;
    return this.error ? `${loss}: ${this.error}` : loss;
  }

  private checkSilence(): void {
    if (seconds() - this.lastHeard <= SILENCE_LIMIT) return;
    this.end("DEADLINE_EXCEEDED", `the server said nothing for ${SILENCE_LIMIT} s`);
  }

  private end(code: string, reason: string): void {
    if (this.over) return;
    this.close(code);
    this.host.end(code, reason);
  }
}
