#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#include <tiny_gltf.h>

#include "tools/import/source/malformed.h"

namespace footfall::gltf {

/// An index from the file into a list of `size` items. Throws Malformed if there is no such item.
[[nodiscard]] std::size_t checked_index(int index, std::size_t size, std::string_view kind);

template <typename Item>
[[nodiscard]] const Item& item_at(const std::vector<Item>& items, int index, std::string_view kind) {
  return items[checked_index(index, items.size(), kind)];
}

/// Every component of an accessor whose elements have `width` components, and no more than `most` in all.
/// Throws Malformed.
[[nodiscard]] std::vector<float> read_accessor(const tinygltf::Model& model, int index, std::size_t width,
                                               std::size_t most);

}  // namespace footfall::gltf
