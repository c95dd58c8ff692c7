#include "server/world/room.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/world/admission.h"
#include "server/world/batch.h"
#include "server/world/hook_runner.h"
#include "server/world/limits.h"
#include "server/world/reading.h"
#include "shared/asset/error.h"
#include "shared/asset/suggest.h"
#include "shared/math/elementary.h"

namespace footfall {
namespace {

using Power = HookRunner::Power;

std::vector<std::string> character_names(const RoomSettings& settings) {
  std::vector<std::string> names;
  names.reserve(settings.characters.size());
  for (const auto& character : settings.characters) names.push_back(character->schema.name);
  return names;
}

RoomSettings checked(RoomSettings settings) {
  const auto require = [&](bool condition, std::string_view fault) {
    if (!condition) throw Error(fmt::format("room '{}': {}", settings.name, fault));
  };
  require(!settings.characters.empty() && settings.characters.size() < kNone,
          "it needs 1 to 65,534 characters");
  require(std::ranges::count(settings.characters, nullptr) == 0, "one of its characters is null");
  require(settings.tick_rate >= kMinTickRate && settings.tick_rate <= kMaxTickRate,
          fmt::format("the tick rate must be from {} to {} Hz", kMinTickRate, kMaxTickRate));
  require(std::isfinite(settings.view_radius) && settings.view_radius > 0.0,
          "the view radius must be above 0");
  require(std::isfinite(settings.spawn_spacing) && settings.spawn_spacing >= 0.0,
          "the spawn spacing must be 0 or more");
  require(settings.grace_seconds >= 0.0 && settings.grace_seconds <= kMaxGraceSeconds,
          fmt::format("the grace period must be from 0 to {} s", kMaxGraceSeconds));

  std::vector<std::string> names = character_names(settings);
  std::ranges::sort(names);
  if (const auto twin = std::ranges::adjacent_find(names); twin != names.end()) {
    require(false, fmt::format("two characters are named '{}'; give one another `name` in its file", *twin));
  }
  return settings;
}

}  // namespace

struct Room::Parts {
  Parts(const Room& owner, RoomSettings given) : room(owner), settings(checked(std::move(given))) {
    const Hooks& game = settings.hooks;
    if (game.on_root_motion) {
      referee.root_motion = [this](EntityId id, RootDelta delta) {
        const bool returned =
            hooks.run(Power::kDecides, [&] { settings.hooks.on_root_motion(room, id, delta); });
        return returned ? std::optional(delta) : std::nullopt;
      };
    }
    if (game.on_hit) {
      referee.stands = [this](std::uint32_t, const event::Hit& hit) {
        bool stands = true;
        hooks.run(Power::kDecides, [&] { stands = settings.hooks.on_hit(room, hit); });
        return stands;
      };
    }
  }

  [[nodiscard]] const Entity& entity(EntityId id) const {
    const Entity* found = simulation.population().find(id);
    if (found == nullptr) throw Error(fmt::format("room '{}' has no entity {}", settings.name, id));
    return *found;
  }

  void require_no_hook(std::string_view call) const {
    if (hooks.is_running()) throw Error(fmt::format("a hook cannot call Room::{}", call));
  }

  Status admit(const JoinRequest& request, const std::shared_ptr<Peer>& peer) {
    Roster::Stay* resumed = roster.resumed_by(request);
    if (resumed == nullptr && !join_refusal.ok()) return join_refusal;
    Status status =
        check_join(request, resumed, settings, simulation.population().size(), roster.stream_count());
    if (!status.ok()) return status;

    std::vector<command::Spawn> spawns;
    if (resumed == nullptr) {
      for (const std::string& name : request.characters)
        spawns.push_back({.character = name, .player = request.player});
    }
    Admission admission{request, resumed != nullptr, spawns};
    const auto ask = [&] { status = settings.hooks.on_join(room, admission); };
    if (settings.hooks.on_join && !hooks.run(Power::kDecides, ask)) {
      return {StatusCode::kInternal, "the game failed to admit this stream"};
    }
    if (status.ok()) status = check_spawns(spawns, settings);
    if (!status.ok()) return status;

    if (resumed != nullptr) {
      roster.resume(*resumed, request, peer);
      return {};
    }
    Applied applied = apply_batch(std::vector<Command>(spawns.begin(), spawns.end()), OnMissing::kRefuse,
                                  settings, simulation, roster);
    if (applied.status.ok()) roster.admit(request, peer, std::move(applied.spawned));
    return applied.status;
  }

  void write_journal() {
    if (settings.journal)
      hooks.run(Power::kDecides, [&] { settings.journal->write(room, simulation.log()); });
  }

  const Room& room;
  RoomSettings settings;
  std::shared_ptr<const Bundle> level_bundle;  ///< Made when asked for: a server's rooms share another.
  EventList events{settings.keep_events || settings.hooks.on_event};
  Simulation simulation{settings, events};
  Roster roster{settings, simulation, events, encode_level(settings.level).hash};
  HookRunner hooks;
  Simulation::Referee referee;
  Status join_refusal;
};

Room::Room(RoomSettings settings) : parts_(std::make_unique<Parts>(*this, std::move(settings))) {}

Room::~Room() = default;

// NOLINTNEXTLINE(performance-unnecessary-value-param): callers hand the peer over.
void Room::join(const JoinRequest& request, std::shared_ptr<Peer> peer) {
  parts_->require_no_hook("join");
  if (const Status refusal = parts_->admit(request, peer); !refusal.ok()) peer->close(refusal);
  parts_->hooks.rethrow();
}

void Room::tick(std::uint32_t last_tick_microseconds, const std::function<void(TickStage)>& after) {
  Parts& parts = *parts_;
  parts.require_no_hook("tick");
  const Hooks& game = parts.settings.hooks;
  const auto end_stage = [&](TickStage stage) {
    if (after) after(stage);
  };

  parts.roster.listen([this](std::span<const Command> batch) { return apply(batch).status; });
  end_stage(TickStage::kInput);
  if (game.before_tick) parts.hooks.run(Power::kActs, [&] { game.before_tick(*this); });
  end_stage(TickStage::kGame);

  parts.simulation.begin_tick();
  parts.roster.before_step();
  end_stage(TickStage::kInput);
  parts.simulation.step(parts.referee);
  end_stage(TickStage::kStep);
  parts.roster.publish(last_tick_microseconds);
  end_stage(TickStage::kSnapshots);
  parts.write_journal();
  parts.simulation.end_tick();
  end_stage(TickStage::kRecord);

  if (game.on_event) {
    for (const RoomEvent& each : events()) parts.hooks.run(Power::kActs, [&] { game.on_event(*this, each); });
  }
  if (game.after_tick) parts.hooks.run(Power::kActs, [&] { game.after_tick(*this); });
  end_stage(TickStage::kGame);
  parts.hooks.rethrow();
}

Applied Room::apply(std::span<const Command> batch, OnMissing on_missing) {
  if (parts_->hooks.is_deciding()) {
    return {.status = {
                StatusCode::kFailedPrecondition,
                "this hook may only read the room; apply commands from on_event, before_tick or after_tick"}};
  }
  return apply_batch(batch, on_missing, parts_->settings, parts_->simulation, parts_->roster);
}

void Room::replay(const TickLog& log) {
  Parts& parts = *parts_;
  parts.require_no_hook("replay");
  if (log.tick != now() + 1) throw Error(fmt::format("tick {} cannot follow tick {}", log.tick, now()));
  if (const Status status = apply(log.commands).status; !status.ok()) {
    throw Error(fmt::format("tick {}, {}", log.tick, status.message));
  }

  // What is left over, because the run has gone another way, shows in the hashes.
  auto change = log.root_motions.begin();
  const auto root_motion = [&](EntityId id, const RootDelta&) -> std::optional<RootDelta> {
    if (change == log.root_motions.end() || change->entity != id) return std::nullopt;
    return (change++)->delta;
  };
  const auto stands = [&](std::uint32_t place, const event::Hit&) {
    return !std::ranges::binary_search(log.cancelled_hits, place);
  };
  Simulation::Referee referee{.stands = stands};
  if (!log.root_motions.empty()) referee.root_motion = root_motion;
  parts.simulation.begin_tick(log);
  parts.simulation.step(referee);
  parts.write_journal();
  parts.simulation.end_tick();
  parts.hooks.rethrow();
}

void Room::close(const Status& status) {
  if (parts_->hooks.is_deciding()) parts_->require_no_hook("close");
  parts_->roster.close(status);
}

void Room::shed_far_updates(bool on) {
  parts_->roster.shed_far_updates(on);
}

void Room::refuse_joins(Status refusal) {
  parts_->join_refusal = std::move(refusal);
}

RoomCounts Room::take_counts() {
  return parts_->roster.take_counts();
}

const RoomSettings& Room::settings() const {
  return parts_->settings;
}

const std::shared_ptr<const Bundle>& Room::level_bundle() const {
  std::shared_ptr<const Bundle>& bundle = parts_->level_bundle;
  if (!bundle) bundle = std::make_shared<const Bundle>(encode_level(settings().level));
  return bundle;
}

Tick Room::now() const {
  return parts_->simulation.now();
}

Tick Room::oldest() const {
  return static_cast<Tick>(parts_->simulation.scene().kept(0.0));
}

std::size_t Room::stream_count() const {
  return parts_->roster.stream_count();
}

std::size_t Room::player_count() const {
  return parts_->roster.player_count();
}

std::span<const RoomEvent> Room::events() const {
  return parts_->events.last();
}

std::uint64_t Room::hash() const {
  return parts_->simulation.hash();
}

HashSums Room::hash_sums() const {
  return parts_->simulation.hash_sums();
}

std::vector<EntityId> Room::entity_ids() const {
  return {entities().ids().begin(), entities().ids().end()};
}

bool Room::has(EntityId entity) const {
  return entities().find(entity) != nullptr;
}

const Character& Room::character_of(EntityId entity) const {
  return parts_->entity(entity).character().archetype.character();
}

Root Room::root_of(EntityId entity) const {
  return parts_->entity(entity).state().root();
}

double Room::parameter(EntityId entity, std::string_view name) const {
  const Entity& found = parts_->entity(entity);
  const Animator& animator = found.character().archetype.animator();
  const Index index = animator.find_parameter(name);
  if (index == kNone)
    throw Error(unknown_name("parameter", name, names_of(character_of(entity).controller.parameters)));
  return animator.parameters(found.state().animator())[index];
}

EntityReport Room::read(EntityId entity) const {
  return report_on(parts_->entity(entity));
}

std::vector<WorldJoint> Room::joints(EntityId entity, std::optional<double> tick) const {
  if (tick && !std::isfinite(*tick)) throw Error("the tick of a pose must be finite");
  return world_joints(parts_->entity(entity), tick.value_or(static_cast<double>(now())), settings().level);
}

const Population& Room::entities() const {
  return parts_->simulation.population();
}

Viewpoint Room::view_of(EntityId viewer) const {
  return {parts_->simulation.view_tick(parts_->entity(viewer)), viewer};
}

std::optional<Contact> Room::cast_ray(const Viewpoint& view, const Ray& ray) {
  return parts_->simulation.scene().sweep(view, ray, 0.0);
}

std::optional<Contact> Room::sweep_sphere(const Viewpoint& view, const Ray& ray, double radius) {
  return parts_->simulation.scene().sweep(view, ray, radius);
}

std::vector<Contact> Room::overlap(const Viewpoint& view, const glm::dvec3& from, const glm::dvec3& to,
                                   double radius) {
  return parts_->simulation.scene().overlap(view, {{from, to}, radius});
}

std::span<const MeleeHit> Room::melee_hits() const {
  return parts_->simulation.melee_hits();
}

glm::dvec3 aim_direction(float look, float pitch) {
  const SinCos rise = sin_cos(to_radians(pitch));
  return rotate_by_yaw({0.0, rise.sin, rise.cos}, to_radians(look));
}

}  // namespace footfall
