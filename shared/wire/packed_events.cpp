#include "shared/wire/packed_events.h"

#include "shared/wire/bits.h"
#include "shared/wire/quantise.h"

namespace footfall {
namespace {

constexpr int kEntityOrder = 6;
constexpr int kSubjectOrder = 3;
constexpr int kWeightOrder = 6;

}  // namespace

void pack_events(std::span<const EntityEvent> events, Tick now, std::string& bytes) {
  if (events.empty()) return;
  BitWriter writer(bytes);
  writer.number(events.size() - 1);
  std::int64_t previous_entity = 0;
  for (const auto& [tick, entity, event] : events) {
    if (writer.flag(entity != previous_entity)) writer.signed_number(entity - previous_entity, kEntityOrder);
    previous_entity = entity;
    writer.number(now - tick);
    writer.number(static_cast<std::uint64_t>(event.kind));
    writer.number(event.layer);
    writer.number(event.subject, kSubjectOrder);
    if (event.kind != EventKind::kClip) continue;
    writer.number(event.event);
    const std::int64_t weight = kEventWeightGrid.steps(event.weight);
    if (writer.flag(weight != kEventWeightGrid.steps(1.0)))
      writer.number(static_cast<std::uint64_t>(weight), kWeightOrder);
  }
  writer.finish();
}

bool unpack_events(std::string_view bytes, Tick now, std::vector<EntityEvent>& events) {
  if (bytes.empty()) return true;
  BitReader reader(bytes);
  const auto read = [&](std::uint64_t limit, int order = 0) {
    const std::uint64_t value = reader.number(order);
    return reader.require(value <= limit) ? value : 0;
  };
  EntityId entity = 0;
  for (std::uint64_t left = read(bytes.size() * 8) + 1; left > 0 && reader.ok(); --left) {
    if (reader.flag()) entity += static_cast<EntityId>(reader.signed_number(UINT32_MAX, kEntityOrder));
    AnimatorEvent& event = events.emplace_back(EntityEvent{now - read(now), entity}).event;
    event.kind = static_cast<EventKind>(read(static_cast<std::uint64_t>(EventKind::kStateExit)));
    event.layer = static_cast<std::uint8_t>(read(UINT8_MAX));
    event.subject = static_cast<Index>(read(kNone, kSubjectOrder));
    if (event.kind != EventKind::kClip) continue;
    event.event = static_cast<Index>(read(kNone));
    const auto weight = reader.flag() ? static_cast<std::int64_t>(read(Grid::kLimit, kWeightOrder))
                                      : kEventWeightGrid.steps(1.0);
    event.weight = static_cast<float>(kEventWeightGrid.value(weight));
  }
  reader.finish();
  return reader.ok() && reader.at_end();
}

}  // namespace footfall
