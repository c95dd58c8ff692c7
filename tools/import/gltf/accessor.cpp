#include "tools/import/gltf/accessor.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

namespace footfall::gltf {
namespace {

/// A run of elements in a buffer view.
struct Layout {
  int view = -1;
  std::size_t offset = 0;
  std::size_t count = 0;
  std::size_t width = 1;
  int component_type = 0;
  bool normalized = false;
};

[[noreturn]] void fail(int accessor, std::string_view cause) {
  throw Malformed(fmt::format("accessor {} {}; export the file again", accessor, cause));
}

template <typename Component>
std::vector<double> read_as(const tinygltf::Model& model, int accessor, const Layout& layout) {
  const tinygltf::BufferView& view = item_at(model.bufferViews, layout.view, "buffer view");
  const std::vector<unsigned char>& buffer = item_at(model.buffers, view.buffer, "buffer").data;
  const std::size_t size = layout.width * sizeof(Component);
  const std::size_t stride = view.byteStride != 0 ? view.byteStride : size;
  const auto fits = [](std::size_t offset, std::size_t length, std::size_t room) {
    return offset <= room && length <= room - offset;
  };
  if (stride < size) fail(accessor, "has elements wider than its stride");
  if (!fits(view.byteOffset, view.byteLength, buffer.size()) ||
      !fits(layout.offset, (layout.count - 1) * stride + size, view.byteLength)) {
    fail(accessor, "runs past the end of its buffer");
  }

  const unsigned char* const first = buffer.data() + view.byteOffset + layout.offset;
  std::vector<double> values(layout.count * layout.width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    Component component{};
    std::memcpy(&component, first + i / layout.width * stride + i % layout.width * sizeof component,
                sizeof component);
    values[i] = component;
    if (std::is_integral_v<Component> && layout.normalized) {
      values[i] = std::max(values[i] / std::numeric_limits<Component>::max(), -1.0);
    }
    if (!is_plausible(values[i])) fail(accessor, fmt::format("holds the number {}", values[i]));
  }
  return values;
}

std::vector<double> read(const tinygltf::Model& model, int accessor, const Layout& layout) {
  switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<std::int8_t>(model, accessor, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<std::uint8_t>(model, accessor, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<std::int16_t>(model, accessor, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<std::uint16_t>(model, accessor, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<std::uint32_t>(model, accessor, layout);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_as<float>(model, accessor, layout);
    default: fail(accessor, fmt::format("has the unknown component type {}", layout.component_type));
  }
}

void apply_sparse(const tinygltf::Model& model, int index, const Layout& dense, std::vector<double>& values) {
  const auto& sparse = item_at(model.accessors, index, "accessor").sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  if (count == 0) return;
  if (count > dense.count) fail(index, "has too many sparse elements");

  const std::vector<double> places = read(model, index,
                                          {.view = sparse.indices.bufferView,
                                           .offset = static_cast<std::size_t>(sparse.indices.byteOffset),
                                           .count = count,
                                           .component_type = sparse.indices.componentType});
  Layout layout = dense;
  layout.view = sparse.values.bufferView;
  layout.offset = static_cast<std::size_t>(sparse.values.byteOffset);
  layout.count = count;
  const std::vector<double> replacements = read(model, index, layout);
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] < 0.0 || places[i] >= static_cast<double>(dense.count))
      fail(index, "has a sparse index out of range");
    std::copy_n(&replacements[i * dense.width], dense.width,
                &values[static_cast<std::size_t>(places[i]) * dense.width]);
  }
}

}  // namespace

std::size_t checked_index(int index, std::size_t size, std::string_view kind) {
  if (index >= 0 && static_cast<std::size_t>(index) < size) return static_cast<std::size_t>(index);
  throw Malformed(
      fmt::format("the file refers to {} {}, but has only {}; export it again", kind, index, size));
}

std::vector<float> read_accessor(const tinygltf::Model& model, int index, std::size_t width,
                                 std::size_t most) {
  const tinygltf::Accessor& accessor = item_at(model.accessors, index, "accessor");
  const int wanted_type = width == 1   ? TINYGLTF_TYPE_SCALAR
                          : width == 3 ? TINYGLTF_TYPE_VEC3
                                       : TINYGLTF_TYPE_VEC4;
  if (accessor.type != wanted_type) fail(index, fmt::format("must have {} numbers in each element", width));
  if (accessor.count == 0 || accessor.count > most / width) {
    fail(index, fmt::format("has {} elements, and may have from 1 to {}", accessor.count, most / width));
  }

  const Layout layout{.view = accessor.bufferView,
                      .offset = accessor.byteOffset,
                      .count = accessor.count,
                      .width = width,
                      .component_type = accessor.componentType,
                      .normalized = accessor.normalized};
  std::vector<double> values =
      layout.view == -1 ? std::vector<double>(layout.count * width) : read(model, index, layout);
  if (accessor.sparse.isSparse) apply_sparse(model, index, layout, values);
  return {values.begin(), values.end()};
}

}  // namespace footfall::gltf
