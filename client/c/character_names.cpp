#include "client/c/character_names.h"

#include <utility>

namespace footfall::sdk {
namespace {

const char* name_of(const std::string& name) {
  return name.c_str();
}

const char* name_of(const auto& item) {
  return item.name.c_str();
}

}  // namespace

template <typename Item>
footfall_names CharacterNames::list(const std::vector<Item>& items) {
  std::vector<const char*>& names = lists_.emplace_back();
  for (const Item& item : items) names.push_back(name_of(item));
  return {names.data(), names.size()};
}

CharacterNames::CharacterNames(Schema schema, Skeleton skeleton)
    : schema_(std::move(schema)), skeleton_(std::move(skeleton)) {
  for (const Schema::LayerInfo& layer : schema_.layers) {
    states_.push_back(list(layer.states));
    behaviours_.emplace_back();
    for (const std::vector<std::string>& scripts : layer.behaviours)
      behaviours_.back().push_back(list(scripts));
  }
  for (const Parameter& parameter : schema_.parameters) {
    parameter_types_.push_back(static_cast<std::uint32_t>(parameter.type));
  }
  for (const Joint& joint : skeleton_) parents_.push_back(signed_index(joint.parent));
  character_ = {.name = schema_.name.c_str(),
                .bundle_hash = schema_.bundle_hash,
                .buttons = list(schema_.buttons),
                .axes = list(schema_.axes),
                .parameters = list(schema_.parameters),
                .curves = list(schema_.curves),
                .layers = list(schema_.layers),
                .attachments = list(schema_.attachments),
                .joints = list(skeleton_),
                .states = states_.data(),
                .parameter_types = parameter_types_.data(),
                .parents = parents_.data()};
}

footfall_names CharacterNames::behaviours_of(const AnimatorEvent& event) const {
  return event.kind == EventKind::kClip ? footfall_names{} : behaviours_.at(event.layer).at(event.subject);
}

}  // namespace footfall::sdk
