#include "client/core/posable_character.h"

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {

PosableCharacter::PosableCharacter(std::string_view bundle, const Schema& schema)
    : character_(decode_bundle(bundle)), poser_(character_) {
  if (bundle_hash(bundle) != schema.bundle_hash || !describes(schema, character_)) {
    throw Error(fmt::format("bundle {:016x} is not the one that the server described, {:016x}",
                            bundle_hash(bundle), schema.bundle_hash));
  }
}

}  // namespace footfall
