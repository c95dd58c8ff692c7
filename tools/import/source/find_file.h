#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace footfall {

/// What a file in `folder` means by `path`, whatever its slashes and letter case. `warn`, if there is one, is
/// told when the case differs. Throws an Error that offers the nearest name.
[[nodiscard]] std::filesystem::path find_file(const std::filesystem::path& folder, std::string path,
                                              const std::function<void(std::string_view)>& warn = {});

}  // namespace footfall
