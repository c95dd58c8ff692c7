#pragma once

#include "footfall/v1/play.pb.h"
#include "shared/wire/schema.h"

namespace footfall {

/// All but the skeleton.
void write_schema(const Schema& schema, v1::CharacterInfo& message);

void write_skeleton(const Schema& schema, v1::CharacterInfo& message);

/// False if the message is past a character's limits, or has an index out of range.
[[nodiscard]] bool read_schema(const v1::CharacterInfo& message, Schema& schema);

}  // namespace footfall
