#include "tools/import/formats/open_source.h"

#include <array>

#include <fmt/core.h>

#include "tools/import/bvh/read_bvh.h"
#include "tools/import/fbx/read_fbx.h"
#include "tools/import/formats/unit_scale.h"
#include "tools/import/gltf/read_gltf.h"
#include "tools/import/source/files.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"
#include "tools/import/source/place.h"

namespace footfall {
namespace {

constexpr double kSmallestUnit = 1e-6;  ///< Metres: a micrometre,
constexpr double kLargestUnit = 1e3;    ///< and a kilometre.

/// How a kind of file starts, to explain one that has the wrong extension.
struct Signature {
  std::string_view start;
  std::string_view format;  ///< Empty for one that we do not read.
  std::string_view advice;
};

constexpr std::array<Signature, 12> kSignatures = {{
    {"Kaydara FBX", "FBX", "an FBX file; rename it to end in .fbx"},
    {"; FBX", "FBX", "an FBX file; rename it to end in .fbx"},
    {"glTF", "glTF", "a binary glTF file; rename it to end in .glb"},
    {"{", "glTF", "JSON; if it is glTF, rename it to end in .gltf"},
    {"HIERARCHY", "BVH", "a BVH file; rename it to end in .bvh"},
    {"<", "", "a web page or XML; download the file itself, or export it as FBX, glTF or BVH"},
    {"PK\3\4", "", "a ZIP archive; unpack it"},
    {"\x1f\x8b", "", "a gzip archive; unpack it"},
    {"BLENDER", "", "a Blender scene; export it as FBX or glTF"},
    {"%YAML", "", "a Unity asset or other YAML; name the model file"},
    {"\x89PNG", "", "a PNG image; name the model file"},
    {"\xff\xd8\xff", "", "a JPEG image; name the model file"},
}};

/// Empty for an extension that we do not read.
std::string_view format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".fbx") return "FBX";
  if (extension == ".gltf" || extension == ".glb") return "glTF";
  if (extension == ".bvh") return "BVH";
  return "";
}

void check_signature(std::string_view bytes, std::string_view format) {
  const std::size_t first = bytes.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) throw Malformed("the file is empty");
  for (const Signature& signature : kSignatures) {
    if (signature.format != format && bytes.substr(first).starts_with(signature.start)) {
      throw Malformed(fmt::format("this is not {} but {}", format, signature.advice));
    }
  }
}

std::unique_ptr<SourceFile> read(const std::filesystem::path& path, const SourceOptions& options) {
  const std::optional<double> unit = options.unit;
  const std::string_view format = format_of(path);
  if (format.empty())
    throw Malformed("this kind of file is not read; name an .fbx, .gltf, .glb or .bvh file");
  if (unit && !(*unit >= kSmallestUnit && *unit <= kLargestUnit)) {
    throw Malformed(
        fmt::format("the unit is {}; give the metres in one unit of the file, such as 0.01", *unit));
  }

  const std::string bytes =
      read_text_file(path);  // A binary file has no byte-order mark, so it passes unchanged.
  check_signature(bytes, format);
  if (format == "FBX") return read_fbx(bytes, unit, options.fbx);
  if (format == "BVH") return read_bvh(bytes, path.stem().string(), unit);
  return read_gltf(bytes, path.parent_path(), unit);
}

}  // namespace

bool is_source_file(const std::filesystem::path& path) {
  return !format_of(path).empty();
}

std::unique_ptr<SourceFile> open_source(const std::filesystem::path& path, const SourceOptions& options) {
  try {
    return fold_unit_scales(read(path, options), static_cast<float>(options.scale));
  } catch (const Malformed& fault) {
    fail_at({.file = path.string(), .line = fault.line()}, fault.what());
  }
}

}  // namespace footfall
