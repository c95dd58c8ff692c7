#include "tools/import/unity/graph/read_controller.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/unity/graph/state_machine.h"

namespace footfall::unity {
namespace {

class ControllerReader {
 public:
  ControllerReader(Project& project, const Asset& asset)
      : project_(project),
        asset_(asset),
        parameters_(asset["m_AnimatorParameters"], project.report()),
        motions_(project, parameters_),
        behaviours_(project) {
    for (const Node item : asset["m_AnimatorLayers"]) items_.push_back(item);
  }

  Graph read() {
    if (items_.size() > kMaxLayers) {
      fail_at(asset_.place(),
              fmt::format("there are {} layers, and the limit is {}", items_.size(), kMaxLayers));
    }
    std::vector<Layer>& layers = graph_.controller.layers;
    for (std::size_t i = 0; i < items_.size(); ++i) layers.push_back(read_layer(i));
    for (std::size_t i = 0; i < items_.size(); ++i) {
      if (layers[i].sync) read_sync(items_[i], layers[i]);
      note_foot_ik(layers[i], i);
    }
    if (layers.empty()) project_.report().warn(asset_.place(), "", "it has no layer, so nothing plays");
    behaviours_.report({asset_.file->path()});

    graph_.controller.parameters = parameters_.all();
    graph_.controller.motions = std::move(motions_.motions);
    graph_.slots = std::move(motions_.slots);
    return std::move(graph_);
  }

 private:
  Layer read_layer(std::size_t index) {
    const Node item = items_[index];
    Layer layer{.name = item["m_Name"].name()};
    const std::string subject = subject_of("layer", layer.name);
    if (item["m_BlendingMode"].integer() == 1) layer.blend = LayerBlend::kAdditive;
    if (index != 0) {
      layer.weight =
          std::clamp(read_setting(project_.report(), item["m_DefaultWeight"], subject), 0.0f, 1.0f);
    }
    if (item["m_IKPass"].flag()) {
      project_.report().ignore(item.place(), subject,
                               "its IK Pass calls a C# script; give the character file `ik` chains instead");
    }
    const Asset mask =
        follow(project_, *asset_.file, item["m_Mask"], ClassId::kAvatarMask, subject, "it has no mask");
    graph_.masks.push_back(mask ? mask.object->fields : Node());

    sources_.emplace_back();
    if (const Index source = synced_source(index); source != kNone) {
      layer.sync = {.source = source, .timing = item["m_SyncedLayerAffectsTiming"].flag()};
    } else {
      const Asset top = follow(project_, *asset_.file, item["m_StateMachine"], ClassId::kAnimatorStateMachine,
                               subject, "it has no states");
      sources_.back() = read_state_machine({project_, parameters_, motions_, behaviours_}, top, layer);
    }
    return layer;
  }

  /// The layer whose states this one plays, through any that are synced too. kNone if it has its own.
  [[nodiscard]] Index synced_source(std::size_t layer) const {
    std::size_t at = layer;
    for (std::size_t hops = 0; hops < items_.size(); ++hops) {
      const std::int64_t next = items_[at]["m_SyncedLayerIndex"].integer(-1);
      if (next < 0) return at == layer ? kNone : static_cast<Index>(at);
      if (next >= std::ssize(items_)) break;
      at = static_cast<std::size_t>(next);
    }
    project_.report().warn(items_[layer].place(), subject_of("layer", items_[layer]["m_Name"].name()),
                           "it is synced with no layer that has states, so it plays its own");
    return kNone;
  }

  /// Items for states that have since been deleted are left in the file, and skipped here.
  void read_sync(const Node& item, Layer& layer) {
    LayerSync& sync = *layer.sync;
    const std::vector<State>& states = graph_.controller.layers[sync.source].states;
    const auto state_of = [&](const Node& entry) {
      const TransitionReader::Positions& positions = sources_[sync.source].positions;
      const auto found = positions.find(look_up(project_, *asset_.file, entry["m_State"]).asset.object);
      return found != positions.end() && found->first->class_id == ClassId::kAnimatorState ? found->second
                                                                                           : kNone;
    };
    sync.motions.assign(states.size(), kNone);
    // Unity 4 keeps a synced layer's motions in the states themselves.
    const std::int64_t motion_set = item["m_StateMachineMotionSetIndex"].integer();
    for (std::size_t state = 0; motion_set > 0 && state < states.size(); ++state) {
      const Asset& asset = sources_[sync.source].states[state];
      sync.motions[state] =
          motions_.read(*asset.file, asset["m_Motions"].item(motion_set), states[state].name);
    }
    for (const Node entry : item["m_Motions"]) {
      const Index state = state_of(entry);
      if (state != kNone)
        sync.motions[state] = motions_.read(*asset_.file, entry["m_Motion"], states[state].name);
    }
    for (const Node entry : item["m_Behaviours"]) {
      const Index state = state_of(entry);
      if (state == kNone) continue;
      sync.behaviours.resize(states.size());
      sync.behaviours[state] =
          behaviours_.read(*asset_.file, entry["m_StateMachineBehaviours"], subject_of("layer", layer.name));
    }
  }

  void note_foot_ik(const Layer& layer, std::size_t index) {
    const std::vector<Asset>& states = sources_[layer.sync ? layer.sync->source : index].states;
    for (std::size_t state = 0; state < states.size(); ++state) {
      const Index motion = layer.sync ? layer.sync->motions[state] : layer.states[state].motion;
      if (states[state]["m_IKOnFeet"].flag() && motion != kNone) graph_.foot_ik.push_back(motion);
    }
  }

  Project& project_;
  Asset asset_;
  Parameters parameters_;
  MotionReader motions_;
  Behaviours behaviours_;
  std::vector<Node> items_;            ///< For each layer.
  std::vector<StateSources> sources_;  ///< Likewise.
  Graph graph_;
};

}  // namespace

Graph read_controller(Project& project, const Asset& controller) {
  return ControllerReader(project, controller).read();
}

}  // namespace footfall::unity
