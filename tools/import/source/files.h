#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "tools/import/source/limits.h"

namespace footfall {

/// A whole regular file. Throws an Error that names it and says why not: missing, a folder, too large, empty,
/// or a Git LFS pointer.
[[nodiscard]] std::string read_file(const std::filesystem::path& path,
                                    std::uintmax_t most_bytes = kMaxFileBytes);

/// The same as UTF-8 with no byte-order mark, whether it was saved as UTF-8 or as UTF-16.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path,
                                         std::uintmax_t most_bytes = kMaxFileBytes);

/// Replaces the file atomically: a failure leaves the old one whole. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace footfall
