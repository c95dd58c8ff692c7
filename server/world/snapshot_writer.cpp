#include "server/world/snapshot_writer.h"

#include <algorithm>
#include <utility>

#include "server/world/look_ahead.h"
#include "shared/wire/hit_message.h"
#include "shared/wire/packed_events.h"
#include "shared/wire/plain.h"
#include "shared/wire/record_list.h"

namespace footfall {
namespace {

constexpr std::uint32_t kShedStride = 4;

/// One that is slowed must come this much nearer to be sped up again, since each change costs a resync.
constexpr float kShedReturnRatio = 0.9f;

template <typename Due, typename RecordOf>
void pack_records(std::vector<Due>& entities, std::string& bytes, RecordOf record_of) {
  RecordListWriter list(bytes);
  for (std::size_t i = 0; i < entities.size(); ++i) {
    prefetch_records(entities, i);
    const BitSpan record = record_of(entities[i]);
    list.add(record);
    entities[i].bits += record.size;
  }
  list.finish();
}

}  // namespace

void SnapshotWriter::observe(Tick tick, std::span<const Sighted> view, std::span<const LimbHit> hits) {
  const std::size_t acquainted = acquaintances_.size();
  std::size_t known = 0;
  for (const auto& [id, entity, distance] : view) {
    while (known < acquainted && acquaintances_[known].id < id) ++known;
    if (known == acquainted || acquaintances_[known].id != id) {
      acquaintances_.push_back({id, entity->character_index()});
      if (!entity->player().empty()) players_.emplace_back(id, entity->player());
    }
    for (const AnimatorEvent& event : entity->events()) {
      events_.push_back({tick, id, event});
      event_schemas_.push_back(&entity->character().schema);
    }
  }
  if (acquaintances_.size() > acquainted) {
    std::ranges::sort(acquaintances_, {}, &Acquaintance::id);
    std::ranges::sort(players_);
  }
  for (const LimbHit& hit : hits) {
    if (std::ranges::binary_search(view, hit.victim, {}, &Sighted::id)) hits_.push_back(hit);
  }
}

void SnapshotWriter::choose(Tick tick, std::span<const Sighted> view, std::span<const Sighted> own,
                            float shed_beyond, std::vector<FeedNeed>& needs) {
  news_.Clear();
  note_comings_and_goings(view);
  if (budget_.needs_plan()) plan(view, own);
  choose_due(tick, view, shed_beyond);
  for (const Due& due : due_) {
    const FeedNeed need{due.entity, due.period, terms_.pose,
                        !due.follows && terms_.encoding == Encoding::kPacked};
    if (need.is_lazy()) needs.push_back(need);
  }
}

void SnapshotWriter::write(Tick tick, std::span<const Sighted> view, PoseContext& posing,
                           v1::Snapshot& snapshot) {
  snapshot.MergeFrom(news_);
  snapshot.set_tick(tick);
  write_events(tick, snapshot);
  for (const LimbHit& hit : hits_) write_hit(hit, *snapshot.add_hits());
  hits_.clear();
  if (inspected_ != 0) write_inspected(view, snapshot);
  const bool packed = terms_.encoding == Encoding::kPacked;
  if (packed) {
    write_packed(posing, snapshot);
  } else {
    write_plain_entities(posing, snapshot);
  }

  std::size_t record_bits = 0;
  for (const Due& due : due_) {
    record_bits += due.bits;
    if (due.follows || !packed) due.acquaintance->share.measure(due.bits);
  }
  record_bytes_ = record_bits / 8;
}

/// Leaves one acquaintance for each entity in view.
void SnapshotWriter::note_comings_and_goings(std::span<const Sighted> view) {
  std::size_t kept = 0;
  auto named = players_.begin();
  for (Acquaintance& acquaintance : acquaintances_) {
    if (!std::exchange(acquaintance.introduced, true)) {
      v1::Appearance& appearance = *news_.add_appeared();
      appearance.set_entity(acquaintance.id);
      appearance.set_character(acquaintance.character);
      if (named != players_.end() && named->first == acquaintance.id)
        appearance.set_player((named++)->second);
    }
    if (kept < view.size() && view[kept].id == acquaintance.id) {
      acquaintances_[kept++] = acquaintance;
    } else {
      news_.add_vanished(acquaintance.id);
    }
  }
  acquaintances_.resize(kept);
  players_.clear();
}

void SnapshotWriter::write_inspected(std::span<const Sighted> view, v1::Snapshot& snapshot) {
  const auto sighted = std::ranges::lower_bound(view, inspected_, {}, &Sighted::id);
  if (sighted == view.end() || sighted->id != inspected_) return;
  sighted->entity->feeds().encoder().track().read(plain_view_);
  plain_view_.joints.clear();
  write_plain(inspected_, plain_view_, PoseMode::kRecipe, *snapshot.mutable_inspected());
}

void SnapshotWriter::plan(std::span<const Sighted> view, std::span<const Sighted> own) {
  claims_.clear();
  for (std::size_t i = 0; i < view.size(); ++i) {
    const bool owned = std::ranges::binary_search(own, view[i].id, {}, &Sighted::id);
    claims_.push_back({&acquaintances_[i].share, owned, view[i].distance, view[i].entity->feeds().change()});
  }
  budget_.plan(claims_);
}

void SnapshotWriter::choose_due(Tick tick, std::span<const Sighted> view, float shed_beyond) {
  due_.clear();
  const std::uint32_t shed_stride = std::min(kShedStride, terms_.longest_stride());
  for (std::size_t i = 0; i < view.size(); ++i) {
    Acquaintance& known = acquaintances_[i];
    // One whose turn fell in a skipped tick goes at once: its next turn might be skipped as well.
    std::uint32_t stride = known.next_record < tick ? 1 : known.stride;
    const bool is_shed = view[i].distance > shed_beyond * (known.stride > 1 ? kShedReturnRatio : 1.0f);
    const std::uint32_t wanted = std::max(known.share.stride, is_shed ? shed_stride : 1);
    if (terms_.is_due(tick, known.id, wanted)) stride = wanted;
    if (std::exchange(known.stride, stride) != stride) {
      v1::Pace& pace = *news_.add_paces();
      pace.set_entity(known.id);
      pace.set_stride(stride);
      known.next_record = 0;
    }
    if (!terms_.is_due(tick, known.id, stride)) continue;
    due_.push_back({view[i].entity, &known, terms_.period(stride), known.next_record == tick});
    known.next_record = tick + terms_.period(stride);
  }
}

void SnapshotWriter::write_packed(PoseContext& posing, v1::Snapshot& snapshot) {
  pack_records(due_, *snapshot.mutable_packed_entities(), [&](const Due& due) {
    EntityEncoder& encoder = due.entity->feeds().encoder(due.period);
    return due.follows ? encoder.update(terms_.pose) : encoder.resync(terms_.pose);
  });
  if (terms_.pose != PoseMode::kJoints) return;
  pack_records(due_, *snapshot.mutable_packed_joints(), [&](const Due& due) {
    JointEncoder& encoder = due.entity->feeds().joints(due.period, posing);
    return due.follows ? encoder.update() : encoder.resync();
  });
}

void SnapshotWriter::write_plain_entities(PoseContext& posing, v1::Snapshot& snapshot) {
  for (Due& due : due_) {
    Feeds& feeds = due.entity->feeds();
    feeds.encoder(due.period).track().read(plain_view_);
    if (terms_.pose == PoseMode::kJoints) feeds.joints(due.period, posing).track().read(plain_view_.joints);
    v1::Entity& message = *snapshot.add_entities();
    write_plain(due.entity->id(), plain_view_, terms_.pose, message);
    if (terms_.byte_budget > 0) due.bits = 8 * message.ByteSizeLong();
  }
}

void SnapshotWriter::write_events(Tick tick, v1::Snapshot& snapshot) {
  if (events_.empty()) return;
  snapshot.set_first_event(events_written_);
  if (terms_.encoding == Encoding::kPacked) {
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
