#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace footfall {

/// Reads a file of secrets or certificates, which may be a pipe. `what` is for messages. Throws Error.
[[nodiscard]] std::string read_small_file(const std::filesystem::path& path, std::string_view what);

}  // namespace footfall
