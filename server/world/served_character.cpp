#include "server/world/served_character.h"

#include <memory>
#include <utility>

namespace footfall {
namespace {

std::vector<Hitbox> shapes_of(std::span<const Weapon> weapons) {
  std::vector<Hitbox> shapes;
  shapes.reserve(weapons.size());
  for (const Weapon& weapon : weapons) shapes.push_back(weapon.shape);
  return shapes;
}

}  // namespace

ServedCharacter::ServedCharacter(Character character)
    : archetype(std::make_shared<const Character>(std::move(character))),
      bundle(encode_bundle(archetype.character())),
      schema(schema_of(archetype.character(), bundle.hash)),
      poser(archetype.character()),
      planter(archetype.character()),
      hitboxes(archetype.character(), archetype.character().hitboxes),
      weapons(archetype.character(), shapes_of(archetype.character().weapons)),
      windows(archetype.character(), archetype.animator()),
      guards(archetype.character(), archetype.animator()),
      packer(archetype.character()) {}

}  // namespace footfall
