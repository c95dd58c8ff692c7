#include "tools/import/unity/graph/state_machine.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/checker.h"
#include "shared/asset/error.h"
#include "shared/asset/limits.h"
#include "tools/import/source/names.h"

namespace footfall::unity {
namespace {

Node either(const Node& field, const Node& version_4_field) {
  return field.exists() ? field : version_4_field;
}

/// A list's item, which some versions wrap in a field with this key.
Node unwrapped(const Node& item, std::string_view key) {
  return item[key].exists() ? item[key] : item;
}

bool has_routing_cycle(const Layer& layer) {
  try {
    validation::check_routing(layer, validation::Checker(""));
    return false;
  } catch (const Error&) {
    return true;
  }
}

class MachineReader {
 public:
  MachineReader(const Readers& readers, Layer& layer)
      : readers_(readers),
        report_(readers.project.report()),
        layer_(layer),
        transitions_(readers.project, readers.parameters, sources_.positions) {}

  StateSources read(const Asset& top) {
    list_machines(top);
    if (layer_.states.empty()) return {};
    find_version_4_lists();
    for (std::size_t i = 0; i < layer_.states.size(); ++i) read_state(static_cast<Index>(i));
    for (std::size_t i = 0; i < machines_.size(); ++i) read_machine(static_cast<Index>(i));

    std::vector<TransitionReader::List> any_state{version_4_lists_[kNone]};
    for (const Asset& machine : machines_)
      any_state.push_back({machine.file, machine["m_AnyStateTransitions"]});
    layer_.any_state = transitions_.transitions(any_state, within("Any State"));
    if (has_routing_cycle(layer_)) break_cycles();
    return std::move(sources_);
  }

 private:
  [[nodiscard]] std::string within(std::string_view part) const {
    return fmt::format("layer '{}', {}", layer_.name, part);
  }

  [[nodiscard]] std::string subject_of_machine(std::size_t machine) const {
    return machine == 0 ? subject_of("layer", layer_.name)
                        : within(subject_of("machine", layer_.machines[machine].name));
  }

  /// Gives a state or a machine its place in the layer. False if it has one already.
  bool admit(const Asset& asset, std::size_t position) {
    if (position == kMaxStates) {
      fail_at(asset.place(), fmt::format("layer '{}' has more than {} states or machines; split it",
                                         layer_.name, kMaxStates));
    }
    if (sources_.positions.emplace(asset.object, static_cast<Index>(position)).second) return true;
    report_.warn(asset.place(), subject_of("layer", layer_.name),
                 fmt::format("'{}' is listed twice, and counts once", asset["m_Name"].name()));
    return false;
  }

  /// Depth first, in the order of the file. Not recursion: machines nest to any depth.
  void list_machines(const Asset& top) {
    std::vector<std::pair<Asset, Index>> pending{{top, kNone}};
    while (!pending.empty()) {
      const auto [asset, parent] = pending.back();
      pending.pop_back();
      const auto index = static_cast<Index>(machines_.size());
      if (!admit(asset, index)) continue;
      machines_.push_back(asset);
      layer_.machines.push_back({.name = index == 0 ? "" : asset["m_Name"].name(), .parent = parent});
      list_states(asset, index);

      const auto first_child = std::ssize(pending);
      for (const Node item : either(asset["m_ChildStateMachines"], asset["m_ChildStateMachine"])) {
        const Asset child =
            follow(readers_.project, *asset.file, unwrapped(item, "m_StateMachine"),
                   ClassId::kAnimatorStateMachine, subject_of_machine(index), "a machine is left out");
        if (child) pending.emplace_back(child, index);
      }
      std::reverse(pending.begin() + first_child, pending.end());
    }
  }

  void list_states(const Asset& machine, Index index) {
    const std::string subject = subject_of_machine(index);
    std::vector<std::string> authored;
    for (const Node item : either(machine["m_ChildStates"], machine["m_States"])) {
      const Asset state = follow(readers_.project, *machine.file, unwrapped(item, "m_State"),
                                 ClassId::kAnimatorState, subject, "a state is left out");
      if (!state || !admit(state, sources_.states.size())) continue;
      sources_.states.push_back(state);
      authored.push_back(state["m_Name"].name());
    }

    // Unity calls a machine's behaviours for every state in it, at any depth.
    std::vector<std::string> behaviours =
        readers_.behaviours.read(*machine.file, machine["m_StateMachineBehaviours"], subject);
    if (index != 0) append(behaviours, machine_behaviours_[layer_.machines[index].parent]);
    machine_behaviours_.push_back(std::move(behaviours));

    const std::vector<std::string> names = unique_names(authored, "state");
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (names[i] != authored[i]) {
        report_.warn(sources_.states[layer_.states.size()].place(), within(subject_of("state", authored[i])),
                     fmt::format("its name is empty or taken, so it is called '{}'", names[i]));
      }
      layer_.states.push_back({.name = names[i], .machine = index});
    }
  }

  static void append(std::vector<std::string>& names, const std::vector<std::string>& more) {
    names.insert(names.end(), more.begin(), more.end());
  }

  /// Unity 4 keeps all the transitions in a machine, by the state that they leave.
  void find_version_4_lists() {
    for (const Asset& machine : machines_) {
      for (const Node item : machine["m_OrderedTransitions"]) {
        const Node pair = unwrapped(item, "data");
        const Index state = position_of(machine, pair["first"], ClassId::kAnimatorState);
        if (pair["second"].empty() || (state == kNone && !pair["first"].reference().is_null())) continue;
        version_4_lists_.emplace(state, TransitionReader::List{machine.file, pair["second"]});
      }
    }
  }

  void read_state(Index index) {
    const Asset& asset = sources_.states[index];
    State& state = layer_.states[index];
    const std::string subject = within(subject_of("state", state.name));
    const auto parameter = [&](const std::string& key, ParameterType type, std::string_view use) {
      if (!asset[key + "Active"].flag()) return kNone;
      return readers_.parameters.find(asset[key], type, subject,
                                      fmt::format("no parameter drives its {}", use));
    };
    state.tag = asset["m_Tag"].name();
    state.motion =
        readers_.motions.read(*asset.file, either(asset["m_Motion"], asset["m_Motions"].item(0)), state.name);
    state.speed = read_setting(report_, asset["m_Speed"], subject, 1.0f);
    state.cycle_offset = read_setting(report_, asset["m_CycleOffset"], subject);
    state.mirror = asset["m_Mirror"].flag();
    state.write_defaults = asset["m_WriteDefaultValues"].flag(true);
    state.speed_parameter = parameter("m_SpeedParameter", ParameterType::kFloat, "speed");
    state.time_parameter = parameter("m_TimeParameter", ParameterType::kFloat, "motion time");
    state.cycle_offset_parameter = parameter("m_CycleOffsetParameter", ParameterType::kFloat, "cycle offset");
    state.mirror_parameter = parameter("m_MirrorParameter", ParameterType::kBool, "mirroring");

    const std::array lists{TransitionReader::List{asset.file, asset["m_Transitions"]},
                           version_4_lists_[index]};
    state.transitions = transitions_.transitions(lists, subject);
    state.behaviours = readers_.behaviours.read(*asset.file, asset["m_StateMachineBehaviours"], subject);
    append(state.behaviours, machine_behaviours_[state.machine]);
  }

  /// kNone unless the reference is to one of this layer's objects of that class.
  [[nodiscard]] Index position_of(const Asset& from, const Node& reference, ClassId class_id) const {
    const Object* const object = look_up(readers_.project, *from.file, reference).asset.object;
    const auto found = sources_.positions.find(object);
    return found != sources_.positions.end() && object->class_id == class_id ? found->second : kNone;
  }

  void read_machine(Index index) {
    const Asset& asset = machines_[index];
    Machine& machine = layer_.machines[index];
    machine.entries =
        transitions_.routes({asset.file, asset["m_EntryTransitions"]}, subject_of_machine(index));
    machine.default_state = position_of(asset, asset["m_DefaultState"], ClassId::kAnimatorState);
    if (machine.default_state == kNone) {
      machine.default_state = first_state_in(index);
      report_.warn(asset.place(), subject_of_machine(index),
                   fmt::format("it has no default state, so entering it leads to '{}'",
                               layer_.states[machine.default_state].name));
    }

    // A machine's own transitions are kept by its parent.
    for (const Node item : asset["m_StateMachineTransitions"]) {
      const Node pair = unwrapped(item, "data");
      const Index child = position_of(asset, pair["first"], ClassId::kAnimatorStateMachine);
      if (child == kNone || layer_.machines[child].parent != index)
        continue;  // Left by a move or a deletion.
      layer_.machines[child].exits =
          transitions_.routes({asset.file, pair["second"]}, subject_of_machine(child));
    }
  }

  /// At any depth. An empty machine borrows its parent's default state.
  [[nodiscard]] Index first_state_in(Index machine) const {
    const auto state = std::ranges::lower_bound(layer_.states, machine, {}, &State::machine);
    Index holder = state == layer_.states.end() ? Index{0} : state->machine;
    while (holder > machine) holder = layer_.machines[holder].parent;
    if (holder == machine) return static_cast<Index>(state - layer_.states.begin());
    return layer_.machines[layer_.machines[machine].parent].default_state;
  }

  /// Every cycle passes through an entry transition. All are aimed at their default states, and then each is
  /// put back unless it closes one.
  void break_cycles() {
    const std::vector<Machine> authored = layer_.machines;
    for (Machine& machine : layer_.machines) {
      for (Route& route : machine.entries) {
        if (route.kind != TargetKind::kState)
          route = {TargetKind::kState, machine.default_state, route.conditions};
      }
    }
    for (std::size_t i = 0; i < authored.size(); ++i) {
      for (std::size_t entry = 0; entry < authored[i].entries.size(); ++entry) {
        if (authored[i].entries[entry].kind == TargetKind::kState) continue;
        const Route safe = std::exchange(layer_.machines[i].entries[entry], authored[i].entries[entry]);
        if (!has_routing_cycle(layer_)) continue;
        layer_.machines[i].entries[entry] = safe;
        report_.warn(machines_[i].place(), subject_of_machine(i),
                     fmt::format("entry transition {} could go round for ever, so it leads to '{}' instead",
                                 entry + 1, layer_.states[safe.target].name));
      }
    }
  }

  const Readers& readers_;
  Report& report_;
  Layer& layer_;
  StateSources sources_;
  TransitionReader transitions_;
  std::vector<Asset> machines_;
  std::map<Index, TransitionReader::List> version_4_lists_;   ///< By state; kNone for Any State.
  std::vector<std::vector<std::string>> machine_behaviours_;  ///< Each one's own, then its ancestors'.
};

}  // namespace

StateSources read_state_machine(const Readers& readers, const Asset& top, Layer& layer) {
  if (top) return MachineReader(readers, layer).read(top);
  layer.machines.emplace_back();
  return {};
}

}  // namespace footfall::unity
