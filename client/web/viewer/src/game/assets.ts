import { fromBinary } from "@bufbuild/protobuf";
import type { CharacterInfo, Client, Welcome } from "@footfall/client";
import { LevelSchema } from "../generated/footfall/v1/level_pb.js";
import { Model } from "../scene/model.js";
import { Scenery } from "../scene/scenery.js";

const NO_CONTENT = 204;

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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
