#include "tools/import/yaml/file.h"

#include <fmt/core.h>

#include "tools/import/source/files.h"

namespace footfall::yaml {

Value read(const std::filesystem::path& path) {
  return parse(read_text_file(path, kMaxYamlBytes), path.string());
}

void check_version(const Value& file, int newest) {
  const Value* version = file.find("version");
  if (version == nullptr) return;
  if (version->integer() < 1) version->fail(fmt::format("there is no such version; write {}", newest));
  if (version->integer() <= newest) return;
  version->fail(
      fmt::format("this file has version {}, but this Footfall reads up to version {}; update Footfall",
                  version->integer(), newest));
}

}  // namespace footfall::yaml
