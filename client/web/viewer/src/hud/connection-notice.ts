import type { ConnectionState } from "@footfall/client";
import type { Notice } from "./notice.js";

const ADVICE: Partial<Record<string, string>> = {
  UNAUTHENTICATED: "A join token goes at the end of the address, after #token=",
  NOT_FOUND: "The address picks a room with ?room= and a character with ?character=",
  ABORTED: "To play twice, give each window a name of its own with ?name=",
};

/** `joined`: this page has been playing at some time. `cause`: why the first of these attempts was needed. */
export function connectionNotice(state: ConnectionState, joined: boolean, cause: string): Notice | undefined {
  switch (state.kind) {
    case "connecting":
      return { kind: "busy", title: "Connecting", advice: location.host };
    case "playing":
      return undefined;
    case "reconnecting":
      return {
        kind: "busy",
        title: joined ? "Disconnected" : "Cannot join yet",
        reason: cause,
        advice: `Trying again (attempt ${state.attempt})${state.reason === cause ? "" : `: ${state.reason}`}.`,
      };
    case "refused":
      return {
        kind: "stopped",
        title: joined ? "Disconnected" : "Refused",
        reason: state.reason,
        advice: ADVICE[state.code],
      };
    case "closed":
      return { kind: "stopped", title: "You have left the room" };
  }
}
