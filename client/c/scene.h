#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <footfall/footfall.h>

#include "client/c/character_names.h"
#include "client/c/presence.h"

namespace footfall::sdk {

/// A frame in C's structs. Once its lists have grown it allocates nothing.
class Scene {
 public:
  /// Call it after the presence's session has advanced. The result is good until the next call.
  const footfall_frame& capture(const Presence& presence);

  /// Writes the joints of an entity of that frame, and returns how many. Throws Error.
  std::size_t pose(EntityId entity, std::uint32_t space, std::span<footfall_joint> joints);

  /// For one of the session's characters. The result lasts as long as this.
  [[nodiscard]] const CharacterNames& names_of(const ClientSession& session, const Schema& schema);

 private:
  /// An entity, and what it points to.
  struct Drawn {
    footfall_entity entity{};
    const CharacterNames* names = nullptr;
    EntityView view;
    std::string player;
    std::vector<footfall_layer> layers;
    std::vector<std::int32_t> attachments;
  };

  void capture_entities(bool afresh);
  void capture_entity(EntityId id, Drawn& drawn);
  void capture_events();
  void capture_hits();

  std::shared_ptr<ClientSession> session_;  ///< Events and hits point into it.
  std::uint32_t epoch_ = 0;
  std::vector<std::unique_ptr<CharacterNames>> characters_;
  footfall_frame frame_{};

  std::vector<EntityId> ids_;  ///< Rising.
  std::vector<EntityId> last_ids_;
  std::vector<EntityId> appeared_;
  std::vector<EntityId> vanished_;
  std::vector<Drawn> drawn_;  ///< One for each of `ids_`, and spares.
  std::vector<footfall_event> events_;
  std::vector<footfall_hit> hits_;
  std::vector<const footfall_entity*> entity_list_;
  std::vector<const footfall_event*> event_list_;
  std::vector<const footfall_hit*> hit_list_;
  std::vector<Transform> locals_;
};

}  // namespace footfall::sdk
