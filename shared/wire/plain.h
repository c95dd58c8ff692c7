#pragma once

#include "footfall/v1/play.pb.h"
#include "shared/wire/entity_view.h"
#include "shared/wire/schema.h"

// Entities and events as ordinary protobuf fields. They carry the same quantised values as packed records.

namespace footfall {

void write_plain(EntityId id, const EntityView& view, PoseMode pose, v1::Entity& message);

/// False unless the message is finite, in range and in order, so that `view` is safe to pose.
[[nodiscard]] bool read_plain(const v1::Entity& message, const Schema& schema, EntityView& view);

void write_plain(const EntityEvent& event, const Schema& schema, v1::Event& message);

/// The caller checks the event against its entity's schema.
[[nodiscard]] bool read_plain(const v1::Event& message, EntityEvent& event);

void write_plain(const glm::dvec3& vector, v1::Vector3& message);
void write_plain(const glm::quat& rotation, v1::Quaternion& message);
[[nodiscard]] glm::dvec3 read_plain(const v1::Vector3& message);

}  // namespace footfall
