#include "server/world/snapshot_writer.h"

#include <algorithm>

#include "shared/wire/packed_events.h"
#include "shared/wire/plain.h"

namespace footfall {

void SnapshotWriter::observe(Tick tick, std::span<const Sighted> view) {
  const std::size_t acquainted = acquaintances_.size();
  std::size_t known = 0;
  for (const auto& [id, entity] : view) {
    while (known < acquainted && acquaintances_[known].id < id) ++known;
    if (known == acquainted || acquaintances_[known].id != id) {
      acquaintances_.push_back({id, entity->character_index()});
    }
    for (const AnimatorEvent& event : entity->events()) {
      events_.push_back({tick, id, event});
      event_schemas_.push_back(&entity->character().schema);
    }
  }
  if (acquaintances_.size() > acquainted) std::ranges::sort(acquaintances_, {}, &Acquaintance::id);
}

void SnapshotWriter::write(Tick tick, std::span<const Sighted> view, v1::Snapshot& snapshot) {
  snapshot.set_tick(tick);
  write_comings_and_goings(view, snapshot);
  write_events(tick, snapshot);
  if (encoding_ == Encoding::kPacked) {
    write_packed(tick == last_written_ + 1, view, *snapshot.mutable_packed_entities());
  } else {
    for (const auto& [id, entity] : view) {
      entity->encoder().track().read(plain_view_);
      write_plain(id, plain_view_, pose_, *snapshot.add_entities());
    }
  }

  last_written_ = tick;
  acquaintances_.clear();
  for (const auto& [id, entity] : view) acquaintances_.push_back({id, entity->character_index(), true});
}

void SnapshotWriter::write_comings_and_goings(std::span<const Sighted> view, v1::Snapshot& snapshot) const {
  auto visible = view.begin();
  for (const Acquaintance& acquaintance : acquaintances_) {
    if (!acquaintance.introduced) {
      v1::Appearance& appearance = *snapshot.add_appeared();
      appearance.set_entity(acquaintance.id);
      appearance.set_character(acquaintance.character);
    }
    if (visible != view.end() && visible->id == acquaintance.id) {
      ++visible;
    } else {
      snapshot.add_vanished(acquaintance.id);
    }
  }
}

/// One bit for each entity in view, saying whether it has a record, and then the records. With none, nothing.
void SnapshotWriter::write_packed(bool in_step, std::span<const Sighted> view, std::string& bytes) const {
  const std::size_t bitmap_size = (view.size() + 7) / 8;
  bytes.assign(bitmap_size, '\0');
  auto acquaintance = acquaintances_.begin();
  for (std::size_t i = 0; i < view.size(); ++i) {
    while (acquaintance->id != view[i].id) ++acquaintance;
    EntityEncoder& encoder = view[i].entity->encoder();
    const bool follows = in_step && acquaintance->introduced;
    const std::string_view record = follows ? encoder.update(pose_) : encoder.resync(pose_);
    if (record.empty()) continue;
    bytes[i / 8] = static_cast<char>(bytes[i / 8] | (1 << (i % 8)));
    bytes.append(record);
  }
  if (bytes.size() == bitmap_size) bytes.clear();
}

void SnapshotWriter::write_events(Tick tick, v1::Snapshot& snapshot) {
  if (events_.empty()) return;
  snapshot.set_first_event(events_written_);
  if (encoding_ == Encoding::kPacked) {
    pack_events(events_, tick, *snapshot.mutable_packed_events());
  } else {
    for (std::size_t i = 0; i < events_.size(); ++i) {
      write_plain(events_[i], *event_schemas_[i], *snapshot.add_events());
    }
  }
  events_written_ += events_.size();
  events_.clear();
  event_schemas_.clear();
}

}  // namespace footfall
