#include "server/world/batch.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/core.h>

#include "server/world/entity_commands.h"
#include "server/world/limits.h"
#include "shared/asset/suggest.h"

namespace footfall {
namespace {

constexpr auto kCommandNames = std::to_array<std::string_view>(
    {"spawn", "remove", "kick", "teleport", "set input", "set target", "set parameter", "set variable",
     "set layer weight", "set speed", "set goal", "clear goal", "set override", "play", "cross-fade",
     "match target", "add impulse", "report hit"});
static_assert(kCommandNames.size() == std::variant_size_v<Command>);

/// The refusal that `OnMissing::kSkip` overlooks.
struct Missing : Refusal {
  explicit Missing(const std::string& message) : Refusal(StatusCode::kNotFound, message) {}
};

/// The entity that it acts on. It is neither a Spawn nor a Kick.
EntityId& subject_of(Command& any) {
  return *std::visit(
      [](auto& order) -> EntityId* {
        if constexpr (requires { order.entity; }) return &order.entity;
        return nullptr;
      },
      any);
}

/// A room as it would be after the commands so far.
class Rehearsal {
 public:
  Rehearsal(const RoomSettings& settings, const Simulation& simulation, Roster& roster)
      : settings_(settings),
        population_(simulation.population()),
        roster_(roster),
        size_(population_.size()),
        hits_(simulation.hits().size()) {}

  /// Puts an id in place of kJustSpawned. Throws Error if the command would fail.
  void run(Command& any) {
    if (const auto* spawn = std::get_if<command::Spawn>(&any)) return run(*spawn);
    if (const auto* kick = std::get_if<command::Kick>(&any)) return run(*kick);

    EntityId& id = subject_of(any);
    if (id == kJustSpawned) {
      if (spawned_ == 0) throw Error("it names no entity, and no spawn comes before it");
      id = population_.last_id() + spawned_;
    }
    Double& subject = double_of(id);
    const Archetype& archetype = subject.character->archetype;
    if (changes_state(any)) {
      if (!subject.state) subject.state = population_.find(id)->state();
      steer(any, archetype, *subject.state);
    } else if (const auto* input = std::get_if<command::SetInput>(&any)) {
      if (subject.driver != Driver::kGame) {
        throw Refusal(StatusCode::kFailedPrecondition, fmt::format("a player drives entity {}", id));
      }
      static_cast<void>(held_input(*input, archetype.character().controls));
    } else if (const auto* lock = std::get_if<command::SetTarget>(&any)) {
      if (lock->target == id) throw Error("an entity cannot lock on to itself");
      if (lock->target != 0) double_of(lock->target);
    } else if (const auto* report = std::get_if<command::ReportHit>(&any)) {
      run(*report, archetype.character());
    } else {
      remove(subject);
    }
  }

 private:
  /// What stands in for an entity.
  struct Double {
    const ServedCharacter* character = nullptr;  ///< Null once it is removed.
    Driver driver = Driver::kGame;
    std::optional<EntityState> state;  ///< Copied when it is first needed.
  };

  Double& entry_of(EntityId id) {
    const auto [entry, is_new] = doubles_.try_emplace(id);
    const Entity* entity = is_new ? population_.find(id) : nullptr;
    if (entity != nullptr) entry->second = {&entity->character(), entity->driver()};
    return entry->second;
  }

  Double& double_of(EntityId id) {
    Double& found = entry_of(id);
    if (found.character == nullptr) throw Missing(fmt::format("there is no entity {}", id));
    return found;
  }

  void remove(Double& subject) {
    if (std::exchange(subject.character, nullptr) != nullptr) --size_;
  }

  void run(const command::Spawn& spawn) {
    const ServedCharacter& character = *settings_.characters[character_named(settings_, spawn.character)];
    if (spawn.place) check_place(*spawn.place);
    check_label(spawn.player, "the player's name");
    if (size_ >= settings_.max_entities || !population_.has_ids_for(std::size_t{spawned_} + 1)) {
      throw Refusal(StatusCode::kResourceExhausted,
                    fmt::format("the room is full: it holds {} entities at most", settings_.max_entities));
    }
    ++size_;
    doubles_[population_.last_id() + ++spawned_] = {
        .character = &character, .state = EntityState(character.archetype, spawn.place.value_or(Root{}))};
  }

  void run(const command::Kick& kick) {
    if (kick.player.empty() == (kick.entity == 0)) throw Error("it must name either a player or an entity");
    check_label(kick.player, "the player's name");
    check_label(kick.reason, "the reason");
    if (kick.entity != 0 && double_of(kick.entity).driver == Driver::kGame) {
      throw Refusal(StatusCode::kFailedPrecondition,
                    fmt::format("no player drives entity {}; remove it instead", kick.entity));
    }
    const std::vector<Roster::Stay*> stays = roster_.kicked_by(kick);
    if (stays.empty()) throw Missing(fmt::format("there is no player '{}'", kick.player));
    for (const Roster::Stay* stay : stays) {
      for (const EntityId id : stay->entities) remove(entry_of(id));
    }
  }

  void run(const command::ReportHit& report, const Character& victim) {
    static_cast<void>(checked_hitbox(report, victim));
    if (report.attacker > population_.last_id() + spawned_) {
      throw Refusal(StatusCode::kNotFound, fmt::format("there has been no entity {}", report.attacker));
    }
    if (++hits_ > kMaxReportedHits) {
      throw Refusal(StatusCode::kResourceExhausted,
                    fmt::format("{} hits at most can be reported in one tick", kMaxReportedHits));
    }
  }

  const RoomSettings& settings_;
  const Population& population_;
  Roster& roster_;
  std::size_t size_;
  std::size_t hits_;
  EntityId spawned_ = 0;
  std::unordered_map<EntityId, Double> doubles_;
};

Status refusal_of(const Command& refused, std::size_t place, const Error& error) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  return {refusal != nullptr ? refusal->code : StatusCode::kInvalidArgument,
          fmt::format("commands[{}]: {}: {}", place, kCommandNames[refused.index()], error.what())};
}

/// A rehearsed command that acts on one entity, and leaves it in the room.
void perform(Command& any, Simulation& simulation) {
  Entity& entity = *simulation.population().find(subject_of(any));
  const Archetype& archetype = entity.character().archetype;
  if (const auto* input = std::get_if<command::SetInput>(&any)) {
    const HeldInput held = held_input(*input, archetype.character().controls);
    return entity.hold(held.input, held.pressed);
  }
  if (const auto* lock = std::get_if<command::SetTarget>(&any))
    return simulation.force_target(entity, lock->target);

  if (const auto* report = std::get_if<command::ReportHit>(&any)) {
    const Index hitbox = checked_hitbox(*report, archetype.character());
    simulation.report({{simulation.now() + 1, entity.id(), report->attacker, hitbox, report->point,
                        report->cause, report->blocked},
                       archetype.character().hitboxes[hitbox].name,
                       true});
  }
  steer(any, archetype, entity.state());
  simulation.note(any);
}

}  // namespace

Applied apply_batch(std::span<const Command> batch, OnMissing on_missing, const RoomSettings& settings,
                    Simulation& simulation, Roster& roster) {
  Applied applied{.tick = simulation.now() + 1};
  std::vector<Command> commands;
  commands.reserve(batch.size());
  Rehearsal rehearsal(settings, simulation, roster);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    try {
      rehearsal.run(commands.emplace_back(batch[i]));
    } catch (const Error& error) {
      if (on_missing == OnMissing::kRefuse || dynamic_cast<const Missing*>(&error) == nullptr) {
        return {.status = refusal_of(batch[i], i, error)};
      }
      commands.pop_back();
      applied.skipped.push_back(i);
    }
  }

  // Removing costs a pass over the room, so neighbours in a batch share one.
  std::vector<EntityId> leaving;
  const auto remove_leaving = [&] {
    std::ranges::sort(leaving);
    roster.remove(leaving);
    leaving.clear();
  };

  for (Command& any : commands) {
    if (const auto* removal = std::get_if<command::Remove>(&any)) {
      leaving.push_back(removal->entity);
      continue;
    }
    remove_leaving();
    if (const auto* spawn = std::get_if<command::Spawn>(&any)) {
      applied.spawned.push_back(simulation.spawn(character_named(settings, spawn->character), *spawn).id());
      simulation.note(any);
    } else if (const auto* kick = std::get_if<command::Kick>(&any)) {
      roster.kick(*kick);
    } else {
      perform(any, simulation);
    }
  }
  remove_leaving();
  return applied;
}

Index character_named(const RoomSettings& settings, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& character : settings.characters) {
    if (name.empty() || name == character->schema.name) return static_cast<Index>(names.size());
    names.push_back(character->schema.name);
  }
  check_label(name, "the character's name");
  throw Refusal(StatusCode::kNotFound, unknown_name("character", name, names));
}

}  // namespace footfall
