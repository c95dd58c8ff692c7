#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/import/unity/graph/assets.h"

namespace footfall::unity {

/// A controller, and the override controllers on top of it, if any.
class OverrideChain {
 public:
  /// A clip that an override controller names.
  struct Swap {
    Address clip;
    Place place;
  };

  /// `path` is a `.controller` or an `.overrideController`. Throws Error.
  OverrideChain(Project& project, const std::string& path);

  /// The file's stem, unless it was renamed.
  [[nodiscard]] const std::string& name() const { return name_; }
  void rename(const std::string& name) { name_ = name; }

  /// The object in that file.
  [[nodiscard]] const Asset& top() const { return top_; }

  /// The AnimatorController at the bottom. False if it is missing, which is reported.
  [[nodiscard]] const Asset& base() const { return base_; }

  [[nodiscard]] bool has_overrides() const { return top_.object != base_.object; }

  /// What is to play in place of `original`, topmost first. One that is missing yields to the next.
  [[nodiscard]] std::vector<Swap> swaps_for(const Address& original) const;

 private:
  std::string name_;
  Asset top_;
  Asset base_;
  std::vector<std::map<Address, Swap>> levels_;  ///< Bottom first.
};

}  // namespace footfall::unity
