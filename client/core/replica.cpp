#include "client/core/replica.h"

#include <algorithm>

#include "shared/wire/packed_events.h"
#include "shared/wire/plain.h"

namespace footfall {
namespace {

template <typename Notice>
void take_due(std::deque<Notice>& waiting, double tick, std::vector<Notice>& due) {
  for (; !waiting.empty() && static_cast<double>(waiting.front().tick) <= tick; waiting.pop_front()) {
    due.push_back(waiting.front());
  }
}

template <typename Item>
void prefetch(std::span<Item> items) {
  constexpr std::size_t kCacheLine = 64;
  const std::span bytes = std::as_bytes(items);
  for (std::size_t offset = 0; offset < bytes.size(); offset += kCacheLine)
    __builtin_prefetch(&bytes[offset]);
}

}  // namespace

bool Replica::Remote::in_view_at(double tick) const {
  return !timeline.empty() && tick >= static_cast<double>(appeared) &&
         !(vanished && tick >= static_cast<double>(*vanished));
}

Replica::Replica(std::vector<Schema> characters, PoseMode pose, Encoding encoding, std::size_t history_ticks)
    : characters_(std::move(characters)), pose_(pose), encoding_(encoding), history_ticks_(history_ticks) {}

std::vector<EntityId> Replica::entities_at(double tick) const {
  std::vector<EntityId> ids;
  for (const auto& [id, remote] : remotes_) {
    if (remote.in_view_at(tick)) ids.push_back(id);
  }
  return ids;
}

bool Replica::sample(EntityId id, double tick, EntityView& view) const {
  const auto found = remotes_.find(id);
  if (found == remotes_.end() || !found->second.in_view_at(tick)) return false;
  found->second.timeline.sample(found->second.decoder.track().schema(), tick, view);
  return true;
}

bool Replica::newest(EntityId id, EntityView& view) const {
  if (!is_in_view(id)) return false;
  const Remote& remote = remotes_.at(id);
  if (encoding_ == Encoding::kPacked) {
    remote.decoder.track().read(view);
  } else {
    view = remote.timeline.newest();
  }
  return true;
}

bool Replica::is_in_view(EntityId id) const {
  const auto found = remotes_.find(id);
  return found != remotes_.end() && !found->second.vanished;
}

const Schema* Replica::schema_of(EntityId id) const {
  const auto found = remotes_.find(id);
  return found == remotes_.end() ? nullptr : &found->second.decoder.track().schema();
}

void Replica::take_notices(double tick, std::vector<GameEvent>& events, std::vector<ViewChange>& changes) {
  take_due(events_, tick, events);
  take_due(changes_, tick, changes);
}

std::optional<std::size_t> Replica::apply(const v1::Snapshot& snapshot) {
  if (snapshot.tick() <= newest_tick_) return std::nullopt;
  if (!add_appeared(snapshot) || !read_events(snapshot) || !remove_vanished(snapshot)) return std::nullopt;
  const std::optional records =
      encoding_ == Encoding::kPacked ? read_packed_entities(snapshot) : read_plain_entities(snapshot);
  if (!records) return std::nullopt;
  newest_tick_ = snapshot.tick();
  if (remotes_.size() > in_view_.size()) forget_the_long_gone();
  return records;
}

bool Replica::add_appeared(const v1::Snapshot& snapshot) {
  for (const v1::Appearance& appearance : snapshot.appeared()) {
    const EntityId id = appearance.entity();
    if (is_in_view(id) || appearance.character() >= characters_.size()) return false;

    const Schema& schema = characters_[appearance.character()];
    Remote remote{id, EntityDecoder(schema, pose_),
                  Timeline<EntityView>(std::max<std::size_t>(history_ticks_, 1)), snapshot.tick()};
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

std::optional<std::size_t> Replica::read_packed_entities(const v1::Snapshot& snapshot) {
  const std::string_view bytes = snapshot.packed_entities();
  const std::string_view bitmap = bytes.substr(0, (in_view_.size() + 7) / 8);
  BitReader has_record(bitmap);
  BitReader reader(bytes.substr(bitmap.size()));
  const bool in_step = snapshot.tick() == newest_tick_ + 1;

  std::size_t records = 0;
  for (std::size_t i = 0; i < in_view_.size(); ++i) {
    Remote* remote = in_view_[i];
    // A tick's worth of other work has pushed these out of the cache, and waiting costs more than decoding.
    if (i + 2 < in_view_.size()) prefetch(std::span(in_view_[i + 2], 1));
    if (i + 1 < in_view_.size()) {
      prefetch(in_view_[i + 1]->decoder.track().status_channels());
      prefetch(in_view_[i + 1]->decoder.track().recipe_channels());
    }
    const bool present = !bytes.empty() && has_record.flag();
    if (!in_step || remote->appeared == snapshot.tick()) {
      reader.require(present);
      remote->decoder.read_resync(reader);
    } else if (present) {
      remote->decoder.read_update(reader);
    } else {
      remote->decoder.coast();
    }
    if (!reader.ok() || !has_record.ok()) return std::nullopt;
    if (history_ticks_ > 0) remote->decoder.track().read(remote->timeline.append(snapshot.tick()));
    records += present ? 1 : 0;
  }
  return reader.at_end() ? std::optional(records) : std::nullopt;
}

std::optional<std::size_t> Replica::read_plain_entities(const v1::Snapshot& snapshot) {
  if (snapshot.entities_size() != std::ssize(in_view_)) return std::nullopt;
  auto message = snapshot.entities().begin();
  for (Remote* remote : in_view_) {
    const Schema& schema = remote->decoder.track().schema();
    if (message->id() != remote->id || !read_plain(*message, schema, decoded_view_)) return std::nullopt;
    ++message;
    std::swap(remote->timeline.append(snapshot.tick()), decoded_view_);
  }
  return in_view_.size();
}

void Replica::forget_the_long_gone() {
  std::erase_if(remotes_, [&](const auto& entry) {
    return entry.second.vanished && newest_tick_ - *entry.second.vanished > history_ticks_;
  });
}

}  // namespace footfall
