#include "tools/import/source/place.h"

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall {

std::string to_string(const Place& place) {
  if (place.line == 0) return place.file;
  if (place.column == 0) return fmt::format("{}:{}", place.file, place.line);
  return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

void fail_at(const Place& place, std::string_view message) {
  throw Error(fmt::format("{}: {}", to_string(place), message));
}

}  // namespace footfall
