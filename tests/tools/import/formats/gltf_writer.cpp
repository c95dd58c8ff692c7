#include "tests/tools/import/formats/gltf_writer.h"

#include <cstdint>

#include <fmt/format.h>

namespace footfall {
namespace {

std::string word(std::size_t value) {
  const auto narrow = static_cast<std::uint32_t>(value);
  return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

void pad(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

}  // namespace

std::string GltfWriter::view_of(std::string_view bytes, int stride) {
  views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", buffer.size(),
                              bytes.size(), stride > 0 ? fmt::format(R"(, "byteStride": {})", stride) : ""));
  buffer += bytes;
  pad(buffer, '\0');
  return std::to_string(views.size() - 1);
}

std::string GltfWriter::accessor(std::string_view fields) {
  accessors.push_back(fmt::format("{{{}}}", fields));
  return std::to_string(accessors.size() - 1);
}

std::string GltfWriter::floats(const std::vector<float>& numbers, std::size_t width) {
  return accessor(fmt::format(R"("bufferView": {}, "componentType": 5126, "count": {}, "type": "{}")",
                              view(numbers), numbers.size() / width,
                              width == 1 ? "SCALAR" : fmt::format("VEC{}", width)));
}

void GltfWriter::animate(std::string_view target, const std::vector<float>& times, std::string_view output,
                         std::string_view interpolation) {
  animations.push_back(fmt::format(R"({{"channels": [{{"sampler": 0, "target": {{{}}}}}],
    "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
                                   target, floats(times, 1), output, interpolation));
}

std::string GltfWriter::json(std::string_view buffer_fields) const {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, {} "nodes": [{}], "animations": [{}], "accessors": [{}],
    "bufferViews": [{}], "buffers": [{{{} "byteLength": {}}}]}})",
      extra_fields, nodes, fmt::join(animations, ","), fmt::join(accessors, ","), fmt::join(views, ","),
      buffer_fields, buffer.size());
}

std::string GltfWriter::glb() const {
  std::string text = json("");
  pad(text, ' ');
  const std::string chunks = word(text.size()) + "JSON" + text + word(buffer.size()) + "BIN" + '\0' + buffer;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

}  // namespace footfall
