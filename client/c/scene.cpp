#include "client/c/scene.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include "shared/asset/error.h"

namespace footfall::sdk {
namespace {

footfall_vector to_c(const glm::dvec3& vector) {
  return {vector.x, vector.y, vector.z};
}

footfall_joint to_c(const glm::vec3& position, const glm::quat& rotation, float scale) {
  return {{position.x, position.y, position.z}, {rotation.x, rotation.y, rotation.z, rotation.w}, scale};
}

template <typename Item>
void point_to(const std::vector<Item>& items, std::vector<const Item*>& pointers) {
  pointers.clear();
  for (const Item& item : items) pointers.push_back(&item);
}

}  // namespace

const CharacterNames& Scene::names_of(const ClientSession& session, const Schema& schema) {
  for (const auto& known : characters_) {
    if (known->get().bundle_hash == schema.bundle_hash && known->get().name == schema.name) return *known;
  }
  Skeleton skeleton = schema.skeleton;
  if (session.options().pose == PoseMode::kRecipe) {
    const auto index = static_cast<std::size_t>(&schema - session.world().characters().data());
    skeleton = session.assets()->characters[index]->character().skeleton;
  }
  return *characters_.emplace_back(std::make_unique<CharacterNames>(schema, std::move(skeleton)));
}

const footfall_frame& Scene::capture(const Presence& presence) {
  session_ = presence.session();
  if (!session_) return frame_;
  capture_entities(std::exchange(epoch_, presence.epoch()) != presence.epoch());
  capture_events();
  capture_hits();

  const auto player = std::ranges::find(entity_list_, presence.player(), &footfall_entity::id);
  return frame_ = {.player = player == entity_list_.end() ? nullptr : *player,
                   .entities = entity_list_.data(),
                   .entity_count = entity_list_.size(),
                   .vanished = vanished_.data(),
                   .vanished_count = vanished_.size(),
                   .appeared = appeared_.data(),
                   .appeared_count = appeared_.size(),
                   .events = event_list_.data(),
                   .event_count = event_list_.size(),
                   .hits = hit_list_.data(),
                   .hit_count = hit_list_.size(),
                   .tick = session_->render_tick()};
}

void Scene::capture_entities(bool afresh) {
  std::swap(ids_, last_ids_);
  session_->world().drawn_entities(ids_);
  appeared_.clear();
  vanished_.clear();
  if (afresh) {
    appeared_ = ids_;
    vanished_ = last_ids_;
  } else {
    std::ranges::set_difference(ids_, last_ids_, std::back_inserter(appeared_));
    std::ranges::set_difference(last_ids_, ids_, std::back_inserter(vanished_));
  }

  if (drawn_.size() < ids_.size()) drawn_.resize(ids_.size());
  entity_list_.clear();
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    capture_entity(ids_[i], drawn_[i]);
    entity_list_.push_back(&drawn_[i].entity);
  }
}

void Scene::capture_entity(EntityId id, Drawn& drawn) {
  const Schema& schema = *session_->world().schema_of(id);
  const EntityView& view = drawn.view;
  session_->sample(id, drawn.view);
  drawn.names = &names_of(*session_, schema);
  drawn.player = session_->world().player_of(id);

  drawn.layers.clear();
  for (const LayerStatus& layer : view.layers) {
    drawn.layers.push_back({signed_index(layer.state), signed_index(layer.next), layer.time, layer.next_time,
                            static_cast<float>(layer.progress),
                            view.posture.recipe.layer_weights.at(drawn.layers.size())});
  }
  drawn.attachments.clear();
  for (const Schema::AttachmentInfo& attachment : schema.attachments) {
    const Schema::Socket* socket = schema.socket_of(attachment.name, view.parameters);
    drawn.attachments.push_back(socket == nullptr ? -1 : socket->joint);
  }

  const double tick_rate = session_->tick_rate();
  drawn.entity = {.id = id,
                  .teleports = view.posture.teleports,
                  .character = &drawn.names->get(),
                  .player = drawn.player.c_str(),
                  .position = to_c(view.posture.root.position),
                  .velocity = to_c(view.displacement * tick_rate),
                  .yaw = glm::degrees(view.posture.root.yaw),
                  .turn_rate = glm::degrees(view.turn) * tick_rate,
                  .scale = view.posture.scale,
                  .parameters = view.parameters.data(),
                  .curves = view.curves.data(),
                  .layers = drawn.layers.data(),
                  .attachments = drawn.attachments.data()};
}

void Scene::capture_events() {
  static const ClipEvent kNoPayload;
  events_.clear();
  for (const GameEvent& event : session_->events()) {
    const ClipEvent& payload = event.payload() == nullptr ? kNoPayload : *event.payload();
    events_.push_back({.kind = static_cast<std::uint32_t>(event.event.kind),
                       .entity = event.entity,
                       .name = event.name().c_str(),
                       .layer = event.event.layer,
                       .weight = event.event.weight,
                       .predicted = event.predicted,
                       .cancelled = event.cancelled,
                       .float_value = payload.float_value,
                       .int_value = payload.int_value,
                       .string_value = payload.string_value.c_str(),
                       .object_name = payload.object_name.c_str(),
                       .behaviours = names_of(*session_, *event.schema).behaviours_of(event.event)});
  }
  point_to(events_, event_list_);
}

void Scene::capture_hits() {
  hits_.clear();
  for (const SeenHit& hit : session_->hits()) {
    hits_.push_back({.victim = hit.victim,
                     .attacker = hit.attacker,
                     .hitbox = hit.limb().name.c_str(),
                     .cause = hit.cause.c_str(),
                     .point = to_c(hit.point),
                     .joint = hit.limb().joint,
                     .blocked = hit.blocked});
  }
  point_to(hits_, hit_list_);
}

std::size_t Scene::pose(EntityId entity, std::uint32_t space, std::span<footfall_joint> joints) {
  if (space > FOOTFALL_SPACE_WORLD) throw Error(fmt::format("{} is not a FOOTFALL_SPACE", space));
  const auto found = std::ranges::lower_bound(ids_, entity);
  if (found == ids_.end() || *found != entity)
    throw Error(fmt::format("entity {} is not in this frame", entity));
  if (session_->options().pose == PoseMode::kNoPose) throw Error("this client's options ask for no poses");

  const Drawn& drawn = drawn_[static_cast<std::size_t>(found - ids_.begin())];
  if (drawn.names->skeleton().empty()) return 0;
  const std::span<const JointPose> model = session_->pose(entity, drawn.view);
  if (model.size() != drawn.names->skeleton().size())
    throw Error("the server changed a skeleton, but not its hash");
  if (joints.size() < model.size()) {
    throw Error(fmt::format("the pose has {} joints, and there is room for {}", model.size(), joints.size()));
  }

  const Posture& posture = drawn.view.posture;
  if (space == FOOTFALL_SPACE_LOCAL) {
    locals_.resize(model.size());
    to_local_transforms(drawn.names->skeleton(), model, locals_);
    std::ranges::transform(locals_, joints.begin(),
                           [](const Transform& it) { return to_c(it.translation, it.rotation, it.scale.x); });
  } else if (space == FOOTFALL_SPACE_MODEL) {
    std::ranges::transform(model, joints.begin(),
                           [](const JointPose& it) { return to_c(it.position, it.rotation, it.scale); });
  } else {
    const glm::quat facing = yaw_rotation(posture.root.yaw);
    std::ranges::transform(model, joints.begin(), [&](const JointPose& it) {
      return to_c(glm::vec3(posture.to_world(it.position)), facing * it.rotation, it.scale * posture.scale);
    });
  }
  return model.size();
}

}  // namespace footfall::sdk
