#pragma once

#include "footfall/v1/play.pb.h"
#include "shared/wire/schema.h"

namespace footfall {

void write_schema(const Schema& schema, v1::CharacterInfo& message);

/// False if the message is past a character's limits.
[[nodiscard]] bool read_schema(const v1::CharacterInfo& message, Schema& schema);

}  // namespace footfall
