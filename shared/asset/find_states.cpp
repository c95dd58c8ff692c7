#include "shared/asset/find_states.h"

#include "shared/asset/suggest.h"

namespace footfall {
namespace {

std::vector<StateRef> all_states(const Controller& controller) {
  std::vector<StateRef> states;
  for (std::size_t layer = 0; layer < controller.layers.size(); ++layer) {
    for (std::size_t state = 0; state < controller.layers[layer].states.size(); ++state) {
      states.push_back({static_cast<Index>(layer), static_cast<Index>(state)});
    }
  }
  return states;
}

const std::string& short_name(const Controller& controller, StateRef state) {
  return controller.layers[state.layer].states[state.state].name;
}

}  // namespace

std::vector<StateRef> find_states(const Controller& controller, std::string_view name) {
  const std::string tail = "." + std::string(name);
  std::vector<StateRef> found;
  std::vector<StateRef> found_loosely;  // With the machines left out of the path.
  for (const StateRef state : all_states(controller)) {
    const std::string last = "." + short_name(controller, state);
    if (!tail.ends_with(last)) continue;
    if (("." + path_of(controller, state)).ends_with(tail)) found.push_back(state);
    if (name == controller.layers[state.layer].name + last) found_loosely.push_back(state);
  }
  return found.empty() ? found_loosely : found;
}

std::string path_of(const Controller& controller, StateRef state) {
  const Layer& layer = controller.layers[state.layer];
  std::string path = short_name(controller, state);
  // A parent comes before its child, so this ends even on a controller that is yet to be validated.
  for (std::size_t machine = layer.states[state.state].machine, below = layer.machines.size();
       machine > 0 && machine < below; below = machine, machine = layer.machines[machine].parent) {
    path.insert(0, layer.machines[machine].name + ".");
  }
  return layer.name + "." + path;
}

std::string unknown_state(const Controller& controller, std::string_view name) {
  const bool is_path = name.find('.') != std::string_view::npos;
  std::vector<std::string> known;
  for (const StateRef state : all_states(controller)) {
    known.push_back(is_path ? path_of(controller, state) : short_name(controller, state));
  }
  return unknown_name("state", name, known);
}

}  // namespace footfall
