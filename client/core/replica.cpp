#include "client/core/replica.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "client/core/render_clock.h"
#include "shared/math/prefetch.h"
#include "shared/wire/hit_message.h"
#include "shared/wire/packed_events.h"
#include "shared/wire/plain.h"
#include "shared/wire/record_list.h"

namespace footfall {
namespace {

EntityId subject_of(const SeenHit& hit) {
  return hit.victim;
}

EntityId subject_of(const auto& notice) {
  return notice.entity;
}

}  // namespace

bool Replica::Remote::in_view_at(double tick) const {
  return !playback.empty() && tick >= static_cast<double>(appeared) &&
         !(vanished && tick >= static_cast<double>(*vanished));
}

void Replica::Remote::read_decoded(EntityView& view) const {
  decoder.track().read(view);
  view.joints.clear();
  if (joints) joints->read(view.joints);
}

Replica::Replica(std::vector<Schema> characters, const StreamTerms& terms, std::size_t history)
    : characters_(std::move(characters)), terms_(terms), history_(history) {}

const Replica::Remote* Replica::find(EntityId id) const {
  const auto found = remotes_.find(id);
  return found == remotes_.end() ? nullptr : &found->second;
}

const Schema* Replica::schema_of(EntityId id) const {
  const Remote* remote = find(id);
  return remote == nullptr ? nullptr : &remote->schema();
}

std::size_t Replica::character_of(EntityId id) const {
  return static_cast<std::size_t>(schema_of(id) - characters_.data());
}

std::string_view Replica::player_of(EntityId id) const {
  const Remote* remote = find(id);
  return remote == nullptr ? std::string_view() : remote->player;
}

/// A slowed entity's notices wait with it, and others pass them.
template <typename Notice>
void Replica::take_due(std::deque<Notice>& waiting, bool all, std::vector<Notice>& due) const {
  auto kept = waiting.begin();
  auto notice = waiting.begin();
  for (; notice != waiting.end() && (all || static_cast<double>(notice->tick) <= render_tick_); ++notice) {
    if (all || static_cast<double>(notice->tick) <= drawn_tick(subject_of(*notice))) {
      due.push_back(*notice);
    } else {
      *kept++ = *notice;
    }
  }
  waiting.erase(kept, notice);
}

void Replica::advance(double render_tick, bool over, std::vector<GameEvent>& events,
                      std::vector<ViewChange>& changes, std::vector<SeenHit>& hits) {
  if (render_tick - render_tick_ > kLongestCarrySeconds * terms_.tick_rate) {
    for (Remote* remote : in_view_) remote->playback.skip(render_tick_, render_tick);
  }
  render_tick_ = render_tick;
  take_due(events_, over, events);
  take_due(changes_, over, changes);
  take_due(hits_, over, hits);
}

std::vector<EntityId> Replica::drawn_entities() const {
  std::vector<EntityId> ids;
  drawn_entities(ids);
  return ids;
}

void Replica::drawn_entities(std::vector<EntityId>& ids) const {
  ids.clear();
  for (const auto& [id, remote] : remotes_) {
    if (remote.in_view_at(remote.playback.tick_at(render_tick_))) ids.push_back(id);
  }
}

bool Replica::draw(EntityId id, EntityView& view) const {
  const Remote* remote = find(id);
  if (remote == nullptr || !remote->in_view_at(remote->playback.tick_at(render_tick_))) return false;
  remote->playback.draw(render_tick_, view);
  return true;
}

double Replica::drawn_tick(EntityId id) const {
  const Remote* remote = any_slowed_ ? find(id) : nullptr;
  return remote == nullptr ? render_tick_ : remote->playback.tick_at(render_tick_);
}

bool Replica::is_in_view(EntityId id) const {
  const Remote* remote = find(id);
  return remote != nullptr && !remote->vanished;
}

std::uint32_t Replica::stride_of(EntityId id) const {
  return is_in_view(id) ? find(id)->stride : 0;
}

bool Replica::newest(EntityId id, EntityView& view) const {
  const Remote* remote = find(id);
  if (remote == nullptr || remote->vanished) return false;
  if (terms_.encoding == Encoding::kPacked) {
    remote->read_decoded(view);
  } else if (remote->playback.empty()) {
    return false;  // It came in a malformed snapshot.
  } else {
    view = remote->playback.newest();
  }
  return true;
}

std::vector<EntityId> Replica::entities_at(double tick) const {
  std::vector<EntityId> ids;
  for (const auto& [id, remote] : remotes_) {
    if (remote.in_view_at(tick)) ids.push_back(id);
  }
  return ids;
}

bool Replica::sample(EntityId id, double tick, EntityView& view) const {
  const Remote* remote = find(id);
  if (remote == nullptr || !remote->in_view_at(tick)) return false;
  remote->playback.sample(tick, view);
  return true;
}

std::optional<std::size_t> Replica::apply(const v1::Snapshot& snapshot) {
  const Tick tick = snapshot.tick();
  if (tick <= newest_tick_ || !terms_.has_snapshot(tick)) return std::nullopt;
  if (!add_appeared(snapshot) || !read_events(snapshot) || !read_hits(snapshot) ||
      !remove_vanished(snapshot) || !change_paces(snapshot))
    return std::nullopt;
  if (newest_tick_ == 0) render_tick_ = static_cast<double>(tick);

  due_.clear();
  for (Remote* remote : in_view_) {
    if (!any_slowed_ || terms_.is_due(tick, remote->id, remote->stride)) due_.push_back(remote);
  }
  const std::optional records =
      terms_.encoding == Encoding::kPacked ? read_packed_entities(snapshot) : read_plain_entities(snapshot);
  if (!records) return std::nullopt;
  newest_tick_ = tick;
  if (remotes_.size() > in_view_.size()) forget_the_long_gone();
  return records;
}

bool Replica::add_appeared(const v1::Snapshot& snapshot) {
  for (const v1::Appearance& appearance : snapshot.appeared()) {
    const EntityId id = appearance.entity();
    if (is_in_view(id) || appearance.character() >= characters_.size()) return false;

    const Schema& schema = characters_[appearance.character()];
    Remote remote{.id = id,
                  .decoder = EntityDecoder(schema, terms_.pose, terms_.period(1)),
                  .playback = Playback(schema, terms_.tick_rate, std::max<std::size_t>(history_, 1)),
                  .appeared = snapshot.tick(),
                  .player = appearance.player()};
    if (terms_.pose == PoseMode::kJoints && terms_.encoding == Encoding::kPacked)
      remote.joints.emplace(schema);
    in_view_.push_back(&remotes_.insert_or_assign(id, std::move(remote)).first->second);
    changes_.push_back({snapshot.tick(), id, true, &schema});
  }
  if (!snapshot.appeared().empty()) std::ranges::sort(in_view_, {}, &Remote::id);
  return true;
}

bool Replica::read_events(const v1::Snapshot& snapshot) {
  decoded_events_.clear();
  if (!unpack_events(snapshot.packed_events(), snapshot.tick(), decoded_events_)) return false;
  for (const v1::Event& message : snapshot.events()) {
    if (!read_plain(message, decoded_events_.emplace_back())) return false;
  }
  if (!decoded_events_.empty() && snapshot.first_event() != event_count_) return false;

  for (const EntityEvent& event : decoded_events_) {
    const Schema* schema = schema_of(event.entity);
    if (schema == nullptr || !schema->holds(event.event) || event.tick > snapshot.tick()) return false;
    events_.push_back({event, event_count_++, schema});
  }
  return true;
}

bool Replica::read_hits(const v1::Snapshot& snapshot) {
  for (const v1::Hit& message : snapshot.hits()) {
    SeenHit hit;
    hit.schema = schema_of(message.victim());
    if (hit.schema == nullptr || !read_hit(message, hit)) return false;
    if (hit.hitbox >= hit.schema->hitboxes.size() || hit.tick > snapshot.tick()) return false;
    hits_.push_back(std::move(hit));
  }
  return true;
}

bool Replica::remove_vanished(const v1::Snapshot& snapshot) {
  for (const EntityId id : snapshot.vanished()) {
    const auto known = remotes_.find(id);
    if (known == remotes_.end() || known->second.vanished) return false;
    known->second.vanished = snapshot.tick();
    changes_.push_back({snapshot.tick(), id, false, schema_of(id)});
  }
  if (!snapshot.vanished().empty())
    std::erase_if(in_view_, [](const Remote* remote) { return remote->vanished; });
  return true;
}

bool Replica::change_paces(const v1::Snapshot& snapshot) {
  for (const v1::Pace& pace : snapshot.paces()) {
    const std::uint32_t stride = pace.stride();
    if (!is_in_view(pace.entity()) || !std::has_single_bit(stride) || stride > terms_.longest_stride() ||
        !terms_.is_due(snapshot.tick(), pace.entity(), stride)) {
      return false;
    }
    Remote& remote = remotes_.at(pace.entity());
    remote.stride = stride;
    remote.next_record = 0;
    remote.decoder = EntityDecoder(remote.schema(), terms_.pose, terms_.period(stride));
    // Its lag must not take it back to before it appeared.
    const double from = std::max(render_tick_, static_cast<double>(remote.appeared));
    if (history_ > 0) remote.playback.fall_behind(from, terms_.period(stride) - terms_.period(1));
    any_slowed_ = true;
  }
  return true;
}

std::optional<std::size_t> Replica::read_packed_entities(const v1::Snapshot& snapshot) {
  const Tick tick = snapshot.tick();
  RecordListReader statuses(snapshot.packed_entities());
  RecordListReader joints(snapshot.packed_joints());
  std::size_t records = 0;
  for (std::size_t i = 0; i < due_.size(); ++i) {
    Remote& remote = *due_[i];
    // A tick's worth of other work has pushed these out of the cache, and waiting costs more than decoding.
    if (i + 2 < due_.size()) prefetch_all(std::span(due_[i + 2], 1));
    if (i + 1 < due_.size()) {
      prefetch_all(due_[i + 1]->decoder.track().status_channels());
      prefetch_all(due_[i + 1]->decoder.track().recipe_channels());
    }
    const bool follows = std::exchange(remote.next_record, tick + terms_.period(remote.stride)) == tick;
    const bool has_status = statuses.read(remote.decoder, follows);
    // With no joints a resync is empty, so it has no record.
    const bool has_joints =
        remote.joints && joints.read(*remote.joints, follows || remote.schema().skeleton.empty());
    if (!statuses.ok() || !joints.ok()) return std::nullopt;
    if (history_ > 0)
      remote.playback.append(tick, render_tick_, [&](EntityView& view) { remote.read_decoded(view); });
    records += has_status || has_joints ? 1 : 0;
  }
  return statuses.finish() && joints.finish() ? std::optional(records) : std::nullopt;
}

std::optional<std::size_t> Replica::read_plain_entities(const v1::Snapshot& snapshot) {
  if (snapshot.entities_size() != std::ssize(due_)) return std::nullopt;
  auto message = snapshot.entities().begin();
  for (Remote* remote : due_) {
    const Schema& schema = remote->schema();
    if (message->id() != remote->id || !read_plain(*message, schema, decoded_view_)) return std::nullopt;
    if (decoded_view_.joints.size() != (terms_.pose == PoseMode::kJoints ? schema.joint_count : 0))
      return std::nullopt;
    ++message;
    remote->playback.append(snapshot.tick(), history_ > 0 ? render_tick_ : 0.0,
                            [&](EntityView& view) { std::swap(view, decoded_view_); });
  }
  return due_.size();
}

void Replica::forget_the_long_gone() {
  std::erase_if(remotes_, [&](const auto& entry) {
    return entry.second.vanished && newest_tick_ - *entry.second.vanished > history_;
  });
}

}  // namespace footfall
