#include "server/host/metrics.h"

#include <map>
#include <vector>

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace footfall {
namespace {

using prometheus::Counter;
using prometheus::MetricType;

// In the order of their enumerations.
constexpr std::array<const char*, kTickStageCount> kStageNames{"input", "step", "snapshots", "record",
                                                               "game"};
constexpr std::array<const char*, kDisconnectCount> kDisconnectNames{
    "quit", "lost", "silent", "fault", "kicked", "removed", "replaced", "closed"};

/// Those that a join can get. A game's hook may give any other.
constexpr std::array<std::pair<StatusCode, const char*>, 9> kRefusalNames{{
    {StatusCode::kInvalidArgument, "invalid_argument"},
    {StatusCode::kDeadlineExceeded, "deadline_exceeded"},
    {StatusCode::kNotFound, "not_found"},
    {StatusCode::kAlreadyExists, "already_exists"},
    {StatusCode::kPermissionDenied, "permission_denied"},
    {StatusCode::kResourceExhausted, "resource_exhausted"},
    {StatusCode::kFailedPrecondition, "failed_precondition"},
    {StatusCode::kUnavailable, "unavailable"},
    {StatusCode::kUnauthenticated, "unauthenticated"},
}};

/// Seconds. A tick's time at 120, 60 and 30 Hz are among them.
constexpr std::array kTickBuckets{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.0083,
                                  0.0167, 0.025,   0.0333, 0.05,  0.1,   0.25,  1.0};

template <typename Number>
prometheus::MetricFamily reading(const char* name, MetricType type, const char* help, Number value) {
  prometheus::ClientMetric metric;
  metric.counter.value = metric.gauge.value = static_cast<double>(value);
  return {name, help, type, {metric}};
}

std::vector<prometheus::MetricFamily> readings_of(const ServerCensus& census) {
  constexpr MetricType kGauge = MetricType::Gauge;
  return {
      reading("footfall_rooms", kGauge, "Rooms that are open.", census.rooms),
      reading("footfall_players", kGauge,
              "Streams that drive an entity, and dropped players who may come back.", census.players),
      reading("footfall_streams", kGauge, "Streams that have joined a room, spectators included.",
              census.streams),
      reading("footfall_entities", kGauge, "Entities in all rooms.", census.entities),
      reading("footfall_shedding_rooms", kGauge, "Overloaded rooms that send far entities less often.",
              census.shedding_rooms),
      reading("footfall_refusing_rooms", kGauge, "Overloaded rooms that also refuse joins.",
              census.refusing_rooms),
      reading("footfall_last_tick_age_seconds", kGauge, "Since the most overdue room ended a tick.",
              census.longest_silence),
      reading("footfall_draining", kGauge, "1 once the server takes no new players.", census.is_draining),
      reading("footfall_failed_recordings_total", MetricType::Counter,
              "Recordings that the disk has stopped.", census.failed_recordings),
  };
}

void add(Counter& counter, std::uint64_t count) {
  if (count > 0) counter.Increment(static_cast<double>(count));
}

}  // namespace

/// Every series is there from the start, so that a rate sees its first rise.
struct Metrics::Parts {
  prometheus::Family<Counter>& family(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }

  Counter& counter(const char* name, const char* help) { return family(name, help).Add({}); }

  Parts() {
    auto& stage_family = family("footfall_tick_stage_seconds_total", "Time in each stage of ticks.");
    for (const char* stage : kStageNames) stages.push_back(&stage_family.Add({{"stage", stage}}));
    auto& ends = family("footfall_disconnects_total", "Streams that had joined, and ended.");
    for (const char* reason : kDisconnectNames) disconnects.push_back(&ends.Add({{"reason", reason}}));
    for (const auto& [code, name] : kRefusalNames) refusals[code] = &refusal_family.Add({{"code", name}});
  }

  prometheus::Registry registry;
  prometheus::Histogram& ticks = prometheus::BuildHistogram()
                                     .Name("footfall_tick_duration_seconds")
                                     .Help("Time of one room's tick.")
                                     .Register(registry)
                                     .Add({}, std::vector(kTickBuckets.begin(), kTickBuckets.end()));
  Counter& overruns = counter("footfall_tick_overruns_total", "Ticks that ended after the next was due.");
  Counter& written_off =
      counter("footfall_tick_written_off_seconds_total", "Lateness that rooms did not catch up on.");
  Counter& snapshots = counter("footfall_snapshots_total", "Snapshots sent.");
  Counter& skipped =
      counter("footfall_skipped_snapshots_total", "Snapshots not sent, since their client was behind.");
  Counter& sent = counter("footfall_sent_bytes_total", "Of messages to streams that have joined.");
  Counter& received = counter("footfall_received_bytes_total", "Of messages from streams that have joined.");
  Counter& inputs = counter("footfall_inputs_total", "Inputs received.");
  Counter& late_inputs = counter("footfall_late_inputs_total", "Inputs that came after their tick.");
  prometheus::Family<Counter>& refusal_family =
      family("footfall_refused_joins_total", "Streams that were not let in.");
  Counter& other_refusals = refusal_family.Add({{"code", "other"}});
  std::vector<Counter*> stages;
  std::vector<Counter*> disconnects;
  std::map<StatusCode, Counter*> refusals;
};

Metrics::Metrics() : parts_(std::make_unique<Parts>()) {}

Metrics::~Metrics() = default;

void Metrics::count_tick(const TickTimes& times) {
  parts_->ticks.Observe(times.seconds);
  for (std::size_t i = 0; i < kTickStageCount; ++i) parts_->stages[i]->Increment(times.stage_seconds[i]);
  if (times.overran) parts_->overruns.Increment();
  if (times.written_off_seconds > 0.0) parts_->written_off.Increment(times.written_off_seconds);
}

void Metrics::count(const RoomCounts& counts) {
  add(parts_->snapshots, counts.snapshots);
  add(parts_->skipped, counts.skipped_snapshots);
  add(parts_->sent, counts.sent_bytes);
  add(parts_->received, counts.received_bytes);
  add(parts_->inputs, counts.inputs);
  add(parts_->late_inputs, counts.late_inputs);
  for (std::size_t i = 0; i < kDisconnectCount; ++i) add(*parts_->disconnects[i], counts.disconnects[i]);
}

void Metrics::count_refused_join(StatusCode code) {
  const auto named = parts_->refusals.find(code);
  (named != parts_->refusals.end() ? *named->second : parts_->other_refusals).Increment();
}

std::string Metrics::text(const ServerCensus& census) {
  const prometheus::TextSerializer serializer;
  return serializer.Serialize(readings_of(census)) + serializer.Serialize(parts_->registry.Collect());
}

}  // namespace footfall
