// Bundles and encoded levels, which are played if they load. An input is what is inside the hash, since no
// mutation would get past that.

#include <xxhash.h>

#include "shared/asset/bundle_message.h"
#include "shared/asset/validate.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/support/random_character.h"

namespace footfall::fuzz {
namespace {

constexpr char kLevelMark = 'L';

const Character& hero() {
  static const Character kHero = hero_room().characters.front()->archetype.character();
  return kHero;
}

bool run_level(std::string_view bytes) {
  Level level;
  if (!is_taken([&] { level = decode_level(bytes, XXH3_64bits(bytes.data(), bytes.size())); })) return false;
  exercise(hero(), level);
  return true;
}

bool run_bundle(std::string_view input) {
  if (input.starts_with(kLevelMark)) return run_level(input.substr(1));
  Character character;
  const bool is_loaded = is_taken([&] { character = decode_bundle(input); }) ||
                         is_taken([&] { validate(character = bundle::read_message(input)); });
  if (is_loaded) exercise(std::move(character));
  return is_loaded;
}

Inputs bundle_seeds() {
  const Level level({.vertices = {{-9, 0, -9}, {0, 1, 9}, {9, 0, -9}},
                     .triangles = {{0, 1, 2}},
                     .boxes = {{{0, -0.5, 0}, {20, 1, 20}}},
                     .capsules = {{{1, 0, 1}, {1, 2, 1}, 0.3}},
                     .spawns = {{{-3, 2, 0}}}});
  Inputs inputs{encode_bundle(hero()).bytes, bundle::write_message(hero()),
                kLevelMark + encode_level(level).bytes};
  for (std::uint64_t seed = 1; seed <= 6; ++seed)
    inputs.push_back(bundle::write_message(random_character(seed)));
  return inputs;
}

}  // namespace

const Target kBundle{"bundle", run_bundle, bundle_seeds};

}  // namespace footfall::fuzz
