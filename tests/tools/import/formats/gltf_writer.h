#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace footfall {

/// Writes small glTF files for tests. Fields are JSON text, and each list is its items with commas between.
struct GltfWriter {
  /// Each returns the index of what it adds, as text.
  template <typename Number>
  std::string view(const std::vector<Number>& numbers, int stride = 0) {
    return view_of({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)}, stride);
  }
  std::string view_of(std::string_view bytes, int stride);
  std::string accessor(std::string_view fields);
  std::string floats(const std::vector<float>& numbers, std::size_t width);

  /// Adds an animation of one channel. `output` is an accessor.
  void animate(std::string_view target, const std::vector<float>& times, std::string_view output,
               std::string_view interpolation = "LINEAR");

  /// `buffer_fields` is empty, or ends in a comma.
  [[nodiscard]] std::string json(std::string_view buffer_fields) const;
  [[nodiscard]] std::string glb() const;

  std::string nodes = R"({"name": "Hips", "children": [1]}, {"name": "Hand", "translation": [1, 0, 0]})";
  std::string extra_fields;  ///< Empty, or ends in a comma.
  std::string buffer;
  std::vector<std::string> views;
  std::vector<std::string> accessors;
  std::vector<std::string> animations;
};

}  // namespace footfall
