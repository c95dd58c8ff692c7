#include "client/core/own_entities.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "shared/wire/input_message.h"
#include "shared/wire/state_delta.h"

namespace footfall {

OwnEntities::OwnEntities(std::vector<EntityId> ids, const Replica& world, int tick_rate, bool predict)
    : ids_(std::move(ids)),
      world_(world),
      tick_rate_(tick_rate),
      predict_(predict),
      drivers_(ids_.size()),
      applied_(ids_.size()),
      clock_(tick_rate) {}

std::optional<std::size_t> OwnEntities::index_of(EntityId entity) const {
  const auto found = std::ranges::lower_bound(ids_, entity);
  if (found == ids_.end() || *found != entity) return std::nullopt;
  return static_cast<std::size_t>(found - ids_.begin());
}

bool OwnEntities::apply(const v1::Snapshot& snapshot) {
  if (snapshot.applied_inputs_size() != std::ssize(ids_)) return false;
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (world_.is_in_view(ids_[i])) continue;
    drivers_[i].removed = true;
    drivers_[i].held.reset();
    drivers_[i].predictor.reset();
  }
  applied_.assign(snapshot.applied_inputs().begin(), snapshot.applied_inputs().end());
  clock_.steer(snapshot.spare_input());
  return !predict_ || (snapshot.own_states_size() == std::ssize(ids_) && hear_verdicts(snapshot));
}

bool OwnEntities::hear_verdicts(const v1::Snapshot& snapshot) {
  std::vector<Predictor::Verdict> verdicts(ids_.size(), {.tick = snapshot.tick()});
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (!read_verdict(i, snapshot.own_states(static_cast<int>(i)), verdicts[i])) return false;
  }
  if (!assets_) return true;

  if (waiting()) return start_predicting(snapshot.tick(), verdicts);

  std::uint64_t number = snapshot.first_event();
  for (const EntityEvent& event : world_.newest_events()) {
    if (const std::optional index = index_of(event.entity)) {
      verdicts[*index].events.push_back({event, number, world_.schema_of(event.entity)});
    }
    ++number;
  }
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (drivers_[i].predictor) drivers_[i].predictor->hear(std::move(verdicts[i]));
  }
  return true;
}

bool OwnEntities::start_predicting(Tick tick, std::span<const Predictor::Verdict> verdicts) {
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    Driver& driver = drivers_[i];
    if (driver.removed) continue;
    if (!verdicts[i].state) return false;  // Until it has an input, the server sends it in every snapshot.
    const Archetype& archetype = assets_->characters[world_.character_of(ids_[i])]->archetype();
    driver.predictor = std::make_unique<Predictor>(archetype, *world_.schema_of(ids_[i]), assets_->level,
                                                   ids_[i], tick_rate_, verdicts[i]);
    if (!driver.held) driver.held.emplace();
  }
  predicted_after_ = tick;
  return true;
}

bool OwnEntities::read_verdict(std::size_t index, const v1::OwnState& message, Predictor::Verdict& verdict) {
  verdict.applied = applied_[index];
  verdict.slot = verdict.applied + static_cast<std::uint64_t>(message.ahead());
  verdict.hash = message.hash();
  drivers_[index].forced_target = message.target();
  if (message.correction().empty() || drivers_[index].removed) return true;

  std::vector<std::byte>& baseline = drivers_[index].baseline;
  if (!read_state_delta(message.correction(), baseline)) return false;
  if (!assets_) return true;
  const Archetype& archetype = assets_->characters[world_.character_of(ids_[index])]->archetype();
  EntityState& state = verdict.state.emplace(archetype, Root{});
  return state.restore(archetype, baseline) && short_hash(state) == verdict.hash;
}

std::uint64_t OwnEntities::set_input(EntityId entity, const Input& input) {
  const std::optional index = index_of(entity);
  if (!index) throw Error(fmt::format("this client does not drive entity {}", entity));
  if (!is_finite(input)) throw Error("an input holds a NaN or an infinity");
  Driver& driver = drivers_[*index];
  if (driver.removed) return sequence_ + 1;
  driver.held = clamped(input);
  driver.held->silent = 0;
  driver.buttons.push(input.buttons);
  return sequence_ + 1;
}

void OwnEntities::advance(double now, double view_tick, std::vector<GameEvent>& events) {
  corrections_.clear();
  if (waiting()) return;
  if (predict_) {
    std::erase_if(events, [&](const GameEvent& event) {
      return event.tick > predicted_after_ && index_of(event.entity).has_value();
    });
  }
  sending_ = std::ranges::any_of(drivers_, [](const Driver& driver) { return driver.held.has_value(); });
  if (!sending_) return;

  const int ticks = stopped_ ? 0 : clock_.advance(now);
  for (std::size_t i = 0; i < drivers_.size(); ++i) drive(i, ticks, view_tick, events);
  sequence_ += static_cast<std::uint64_t>(ticks);
}

void OwnEntities::drive(std::size_t index, int ticks, double view_tick, std::vector<GameEvent>& events) {
  Driver& driver = drivers_[index];
  if (!driver.held) return;
  const EntityId id = ids_[index];
  Predictor::Command command{*driver.held};
  const EntityId target = driver.forced_target != 0 ? driver.forced_target : command.input.target;
  if (driver.predictor) command.target = position_of(target, id, view_tick);

  commands_.clear();
  for (int tick = 0; tick < ticks; ++tick) {
    command.input.buttons = driver.buttons.take();
    commands_.push_back(command);
  }
  if (driver.predictor) {
    command.input.buttons = driver.buttons.peek();
    driver.predictor->advance({commands_, command, clock_.fraction(), clock_.frame_seconds()}, events,
                              corrections_);
  }

  std::uint64_t sequence = sequence_;
  for (const Predictor::Command& ended : commands_) {
    ++sequence;
    const std::uint32_t hash = driver.predictor ? driver.predictor->hash_after(sequence) : 0;
    unsent_.push_back({id, hash, sequence, view_tick, ended.input});
  }
}

/// Where the player sees it, which is where the server will rewind it to.
std::optional<glm::dvec3> OwnEntities::position_of(EntityId target, EntityId seeker, double view_tick) {
  if (target == seeker || !world_.is_in_view(target)) return std::nullopt;
  if (!world_.sample(target, view_tick, target_view_)) return std::nullopt;
  return target_view_.posture.root.position;
}

const EntityView* OwnEntities::predicted(EntityId entity) const {
  const std::optional index = index_of(entity);
  return index && drivers_[*index].predictor ? &drivers_[*index].predictor->drawn() : nullptr;
}

void OwnEntities::take_unsent(v1::ClientMessage& message) {
  for (std::size_t count = 0; count < kMaxInputsPerMessage && !unsent_.empty(); ++count) {
    const Unsent& unsent = unsent_.front();
    v1::PlayerInput& added = *message.add_inputs();
    added.set_entity(unsent.entity);
    added.set_sequence(unsent.sequence);
    added.set_view_tick(unsent.view_tick);
    added.set_predicted_hash(unsent.predicted_hash);
    write_input(unsent.input, added);
    unsent_.pop_front();
  }
}

}  // namespace footfall
