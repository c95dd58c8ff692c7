#pragma once

#include <map>
#include <string>
#include <vector>

#include "shared/asset/controller.h"
#include "tools/import/unity/text/node.h"
#include "tools/import/unity/text/report.h"

namespace footfall::unity {

/// A controller's parameters, and each use of one by name. A use that Unity would refuse is reported.
class Parameters {
 public:
  /// `list` is `m_AnimatorParameters`.
  Parameters(const Node& list, Report& report);

  [[nodiscard]] const std::vector<Parameter>& all() const { return parameters_; }

  /// kNone if there is none of this name and type. `outcome` then says what happens instead.
  [[nodiscard]] Index find(const Node& name, ParameterType type, const std::string& subject,
                           std::string_view outcome) const;

  /// An item of `m_Conditions`. One that cannot be tested is false.
  [[nodiscard]] Condition condition(const Node& item, const std::string& subject) const;

 private:
  [[nodiscard]] Index index_of(const Node& name) const;
  void refuse(const Node& name, const std::string& subject, std::string_view outcome) const;

  Report& report_;
  std::vector<Parameter> parameters_;
  std::map<std::string, Index> by_name_;  ///< As authored. Of two with one name, the first.
};

}  // namespace footfall::unity
