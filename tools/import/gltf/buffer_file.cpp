#include "tools/import/gltf/buffer_file.h"

#include "shared/asset/error.h"
#include "tools/import/source/files.h"
#include "tools/import/source/names.h"

namespace footfall::gltf {

std::string read_buffer_file(const std::filesystem::path& path) {
  std::string bytes = read_file(path);
  std::error_code ignored;
  const std::filesystem::path file = std::filesystem::canonical(path, ignored);  // A link may have any name.
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".bin" || extension == ".glbin" || extension == ".glbuf") return bytes;
  throw Error(file.string() +
              ": a buffer's name must end in .bin, .glbin or .glbuf; rename it, or export a .glb");
}

}  // namespace footfall::gltf
