#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include <footfall/footfall.h>

#include "shared/wire/schema.h"

namespace footfall::sdk {

/// A footfall_character, and all that it points to. It outlasts the stream that described it.
class CharacterNames {
 public:
  /// `skeleton` is empty for a client that does not pose.
  CharacterNames(Schema schema, Skeleton skeleton);
  CharacterNames(const CharacterNames&) = delete;
  CharacterNames& operator=(const CharacterNames&) = delete;

  [[nodiscard]] const footfall_character& get() const { return character_; }
  [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }

  /// None for a clip's event.
  [[nodiscard]] footfall_names behaviours_of(const AnimatorEvent& event) const;

 private:
  template <typename Item>
  [[nodiscard]] footfall_names list(const std::vector<Item>& items);

  Schema schema_;
  Skeleton skeleton_;
  std::deque<std::vector<const char*>> lists_;
  std::vector<footfall_names> states_;
  std::vector<std::vector<footfall_names>> behaviours_;  ///< By layer and state.
  std::vector<std::uint32_t> parameter_types_;
  std::vector<std::int32_t> parents_;
  footfall_character character_{};
};

[[nodiscard]] inline std::int32_t signed_index(Index index) {
  return index == kNone ? -1 : index;
}

}  // namespace footfall::sdk
