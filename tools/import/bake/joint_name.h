#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tools/import/bake/human_bone.h"

namespace footfall {

using Words = std::initializer_list<std::string_view>;

/// A joint's name as a side and lower-case words, without its namespace, digits and punctuation.
class JointName {
 public:
  explicit JointName(std::string_view text);

  [[nodiscard]] Side side() const { return side_; }

  /// Whether it has any of these.
  [[nodiscard]] bool has(Words words) const;

 private:
  void add(std::string_view word);

  std::vector<std::string> words_;
  Side side_ = Side::kCentre;
};

}  // namespace footfall
