#pragma once

#include "tools/import/unity/clips/models.h"

namespace footfall::unity {

/// A `.meta`'s `humanDescription`, for the joints of `model`. A mapping or a T-pose that was made for another
/// skeleton is left out with a warning, so that it is guessed. Throws Error.
[[nodiscard]] HumanDescription read_human_description(const Node& fields, const Model& model, Report& report);

/// The T-pose alone, as it was written: local transforms by the name of the model's joint, in our space.
[[nodiscard]] std::map<std::string, Transform> read_t_pose(const Node& fields, const SourceFile& file);

}  // namespace footfall::unity
