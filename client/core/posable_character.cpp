#include "client/core/posable_character.h"

#include <memory>

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {

PosableCharacter::PosableCharacter(std::string_view bundle, const Schema& schema)
    : archetype_(std::make_shared<const Character>(decode_bundle(bundle))),
      poser_(character()),
      planter_(character()) {
  if (bundle_hash(bundle) != schema.bundle_hash || !describes(schema, character())) {
    throw Error(fmt::format("bundle {:016x} is not the one that the server described, {:016x}",
                            bundle_hash(bundle), schema.bundle_hash));
  }
}

}  // namespace footfall
