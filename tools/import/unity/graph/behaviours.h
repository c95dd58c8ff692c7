#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/import/unity/graph/assets.h"

namespace footfall::unity {

/// Names the C# scripts on states and machines. They cannot run here, so notifications carry their names.
class Behaviours {
 public:
  explicit Behaviours(Project& project) : project_(project) {}

  /// `list` is an `m_StateMachineBehaviours` in `from`.
  [[nodiscard]] std::vector<std::string> read(const File& from, const Node& list, const std::string& subject);

  /// One note for all that were read.
  void report(const Place& place) const;

 private:
  [[nodiscard]] std::string name_of(const Asset& behaviour) const;

  Project& project_;
  std::set<std::string> names_;
};

}  // namespace footfall::unity
