#pragma once

#include <cmath>
#include <memory>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/error_text.h"
#include "tests/support/temp_folder.h"
#include "tools/import/formats/open_source.h"

namespace footfall {

/// Opens bytes as a file of this name.
inline std::unique_ptr<SourceFile> open_bytes(std::string_view name, std::string_view bytes,
                                              const SourceOptions& options = {}) {
  const TempFolder folder;
  return open_source(folder.write(name, bytes), options);
}

inline std::string open_error(std::string_view name, std::string_view bytes) {
  return error_text([&] { return open_bytes(name, bytes); });
}

inline std::vector<Transform> locals_at(const SourceFile& file, double seconds, std::size_t take = 0) {
  std::vector<Transform> locals(file.skeleton.size());
  file.sample(take, seconds, locals);
  return locals;
}

inline std::vector<float> curves_at(const SourceFile& file, double seconds, std::size_t take = 0) {
  std::vector<float> values(file.takes.at(take).curves.size());
  file.sample_curves(take, seconds, values);
  return values;
}

/// In model space.
inline glm::dvec3 position_at(const SourceFile& file, std::string_view joint, double seconds,
                              std::size_t take = 0) {
  return model_matrices(file.skeleton, locals_at(file, seconds, take))
      .at(index_by_name(file.skeleton, joint))[3];
}

inline glm::dvec3 rest_position(const SourceFile& file, std::string_view joint) {
  return model_matrices(file.skeleton, rest_pose(file.skeleton)).at(index_by_name(file.skeleton, joint))[3];
}

template <typename List>
std::vector<std::string> names_of(const List& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

inline testing::AssertionResult is_near(const glm::dvec3& actual, const glm::dvec3& expected) {
  if (glm::distance(actual, expected) < 1e-4) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

/// What SourceFile promises: parents first, and finite samples with unit rotations in and around each take.
inline testing::AssertionResult is_sound(const SourceFile& file) {
  for (std::size_t joint = 0; joint < file.skeleton.size(); ++joint) {
    const Joint& own = file.skeleton[joint];
    if (own.parent != kNone && own.parent >= joint)
      return testing::AssertionFailure() << own.name << "'s parent";
  }
  for (std::size_t index = 0; index < file.takes.size(); ++index) {
    const Take& take = file.takes[index];
    bool sound =
        take.start <= take.end && take.frame_rate > 0.0 && take.animated.size() == file.skeleton.size();
    for (const double phase : {-1.0, 0.0, 0.37, 1.0, 2.0}) {
      const double seconds = std::lerp(take.start, take.end, phase);
      for (const Transform& local : locals_at(file, seconds, index)) {
        const glm::dvec3 sum = glm::dvec3(local.translation) + glm::dvec3(local.scale);
        sound &= std::isfinite(sum.x + sum.y + sum.z) && std::abs(glm::length(local.rotation) - 1.0f) < 1e-4f;
      }
      for (const float value : curves_at(file, seconds, index)) sound &= std::isfinite(value);
    }
    if (!sound) return testing::AssertionFailure() << "take " << take.name;
  }
  return testing::AssertionSuccess();
}

}  // namespace footfall
