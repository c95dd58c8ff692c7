export * from "./api.js";
export { connect } from "./client.js";
export {
  type CharacterInfo,
  type Entity as EntityMessage,
  type Welcome,
  CharacterInfo_ParameterType as ParameterType,
  RecipeEntry_Role as RecipeRole,
} from "./generated/footfall/v1/play_pb.js";
