#include "tests/support/corpus.h"

#include <cstdlib>

namespace footfall {

std::filesystem::path corpus_folder() {
  const char* folder = std::getenv("FOOTFALL_CORPUS");
  return folder == nullptr || *folder == '\0' ? std::filesystem::path() : std::filesystem::absolute(folder);
}

}  // namespace footfall
