import { QUALITIES, type Quality } from "./scene/stage.js";

/** What the page's address asks for. docs/viewer.md lists the keys. */
export interface Address {
  room?: string;
  name?: string;
  character?: string;
  token?: string;
  spectate: boolean;
  quality: Quality;
}

/** Throws if it holds something that would otherwise be ignored in silence. */
export function readAddress({ searchParams: query, hash }: URL): Address {
  if (query.has("token")) {
    throw new Error(
      "Put the token after a #, as in /#token=…. What follows a ? is sent to servers, and logged.",
    );
  }
  const keys = ["room", "name", "character", "spectate", "quality"];
  const fragment = new URLSearchParams(hash.slice(1).replace("?", "&"));
  const read = (from: URLSearchParams, key: string): string | undefined => {
    const value = from.get(key)?.trim();
    return value === "" ? undefined : value;
  };
  const misplaced = keys.find((key) => fragment.has(key));
  if (misplaced) throw new Error(`Put '${misplaced}' before the #, as in /?${misplaced}=…#token=….`);
  const quality = read(query, "quality") ?? "high";
  if (!Object.hasOwn(QUALITIES, quality))
    throw new Error(`The quality is 'high' or 'low', not '${quality}'.`);
  return {
    room: read(query, "room"),
    name: read(query, "name"),
    character: read(query, "character"),
    token: read(fragment, "token"),
    spectate: query.has("spectate") && !/^(0|false|no|off)$/i.test(read(query, "spectate") ?? ""),
    quality: quality as Quality,
  };
}

/** It lasts as long as the tab, so a reload gets the same character back. */
export function guestName(): string {
  const fresh = `Guest ${Math.random().toString(36).slice(2, 7).toUpperCase()}`;
  try {
    const name = sessionStorage.getItem("guest") ?? fresh;
    sessionStorage.setItem("guest", name);
    return name;
  } catch {
    return fresh; // The browser forbids storage.
  }
}
