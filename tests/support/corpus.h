#pragma once

#include <filesystem>

namespace footfall {

/// The folder of real animation files that FOOTFALL_CORPUS names; empty when that is not set.
[[nodiscard]] std::filesystem::path corpus_folder();

}  // namespace footfall

#define SKIP_WITHOUT_CORPUS() \
  if (::footfall::corpus_folder().empty()) GTEST_SKIP() << "FOOTFALL_CORPUS is not set"
