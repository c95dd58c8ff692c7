import { fromBinary } from "@bufbuild/protobuf";
import type { CharacterInfo, Client, Welcome } from "@footfall/client";
import { LevelSchema } from "../generated/footfall/v1/level_pb.js";
import { Controller } from "../panels/controller.js";
import { Model } from "../scene/model.js";
import { Scenery } from "../scene/scenery.js";

const NO_CONTENT = 204;

/** By the hash of the bundle. */
const controllers = new Map<bigint, Promise<Controller>>();

export async function fetchScenery(client: Client, { levelHash }: Welcome): Promise<Scenery> {
  return new Scenery(fromBinary(LevelSchema, await client.fetchBundle(levelHash)));
}

/** Nothing, for a character that has no mesh. */
export async function fetchModel(
  character: CharacterInfo,
  token: string | undefined,
): Promise<Model | undefined> {
  const response = await fetch(`models/${character.bundleHash.toString(16).padStart(16, "0")}`, {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
  });
  if (!response.ok) throw new Error((await response.text()) || `HTTP status ${response.status}`);
  return response.status === NO_CONTENT ? undefined : Model.parse(await response.arrayBuffer(), character);
}

/** Fetches each only once, unless that fails. */
export function fetchController(client: Client, { bundleHash }: CharacterInfo): Promise<Controller> {
  let pending = controllers.get(bundleHash);
  if (!pending) {
    pending = client.fetchBundle(bundleHash).then((bytes) => Controller.fromBundle(bytes));
    pending.catch(() => controllers.delete(bundleHash));
    controllers.set(bundleHash, pending);
  }
  return pending;
}

/** Rules that only move and turn a character leave no trace in its `CharacterInfo`, so that takes its bundle. */
export async function hasControls(client: Client, character: CharacterInfo): Promise<boolean> {
  if (character.buttons.length > 0 || character.parameters.some(({ controlled }) => controlled)) return true;
  return (await fetchController(client, character)).hasControls;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
