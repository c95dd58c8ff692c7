#pragma once

#include <span>

#include "tools/import/unity/clips/clip_source.h"

namespace footfall::unity {

struct ModelChoice {
  const Model* model = nullptr;  ///< Null if no file gives a skeleton.
  bool stands_in = false;        ///< It is a clip's file, and the character's own model was not found.
};

/// The model that the clips were made for or, failing that, the likeliest in the project. A guess is
/// reported, with the other candidates.
[[nodiscard]] ModelChoice choose_model(std::span<const ClipSource> clips, Models& models);

}  // namespace footfall::unity
