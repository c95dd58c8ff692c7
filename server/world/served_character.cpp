#include "server/world/served_character.h"

#include <memory>
#include <utility>

namespace footfall {

ServedCharacter::ServedCharacter(Character character)
    : archetype(std::make_shared<const Character>(std::move(character))),
      bundle(encode_bundle(archetype.character())),
      schema(schema_of(archetype.character(), bundle.hash)),
      poser(archetype.character()),
      planter(archetype.character()) {}

}  // namespace footfall
