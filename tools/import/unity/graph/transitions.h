#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "shared/asset/controller.h"
#include "tools/import/unity/graph/assets.h"
#include "tools/import/unity/graph/parameters.h"

namespace footfall::unity {

/// Reads one layer's lists of transitions. Those that can never be taken are reported and left out.
class TransitionReader {
 public:
  /// A list of references to transitions, and the file that it is in.
  struct List {
    const File* file = nullptr;
    Node references;
  };

  /// Where each of the layer's states and machines is in it.
  using Positions = std::map<const Object*, Index>;

  TransitionReader(Project& project, const Parameters& parameters, const Positions& positions)
      : project_(project), parameters_(parameters), positions_(positions) {}

  /// Of a state, or of Any State, which is drawn in several machines and is one list.
  [[nodiscard]] std::vector<Transition> transitions(std::span<const List> lists,
                                                    const std::string& subject) const;

  /// Of an Entry node or a machine.
  [[nodiscard]] std::vector<Route> routes(const List& list, const std::string& subject) const;

 private:
  [[nodiscard]] std::vector<Asset> enabled(std::span<const List> lists, const std::string& subject) const;
  [[nodiscard]] std::optional<Route> read_route(const Asset& transition, const std::string& subject) const;
  [[nodiscard]] Asset destination_of(const Asset& transition) const;
  [[nodiscard]] std::string describe(const Asset& transition) const;

  Project& project_;
  const Parameters& parameters_;
  const Positions& positions_;
};

}  // namespace footfall::unity
