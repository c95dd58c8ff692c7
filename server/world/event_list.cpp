#include "server/world/event_list.h"

#include <iterator>

namespace footfall {

void list_step_events(const Entity& entity, double view_tick, std::vector<RoomEvent>& events) {
  const auto add = [&](const auto& what) { events.push_back({.entity = entity.id(), .what = what}); };
  const Archetype& archetype = entity.character().archetype;
  const Character& character = archetype.character();
  const Controller& controller = character.controller;

  const Input& input = entity.step_input().input;
  const EntityId target = entity.step_input().target ? input.target : 0;
  for (std::size_t i = 0; entity.pressed() != 0 && i < character.controls.buttons.size(); ++i) {
    if ((entity.pressed() >> i & 1U) == 0) continue;
    add(event::ButtonPressed{character.controls.buttons[i], view_tick, input.look, input.pitch,
                             entity.state().root(), target});
  }

  for (const AnimatorEvent& fired : entity.events()) {
    const std::string& layer = controller.layers[fired.layer].name;
    if (fired.kind == EventKind::kClip) {
      const Clip& clip = character.clips[fired.subject];
      add(event::Animation{&clip.events[fired.event], clip.name, layer, fired.weight});
      continue;
    }
    const State& state = controller.graph_of(fired.layer).states[fired.subject];
    const event::StateChange change{state.name, archetype.animator().full_path({fired.layer, fired.subject}),
                                    layer, state.tag, controller.behaviours_of(fired.layer, fired.subject)};
    if (fired.kind == EventKind::kStateEnter) {
      add(event::StateEntered{change});
    } else {
      add(event::StateExited{change});
    }
  }
}

void EventList::take(std::vector<RoomEvent>& events) {
  coming_.insert(coming_.end(), std::make_move_iterator(events.begin()),
                 std::make_move_iterator(events.end()));
  events.clear();
}

void EventList::end_tick(Tick tick) {
  last_.swap(coming_);
  coming_.clear();
  for (RoomEvent& each : last_) each.tick = tick;
}

}  // namespace footfall
