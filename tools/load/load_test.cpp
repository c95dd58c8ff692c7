#include "tools/load/load_test.h"

#include <algorithm>
#include <ctime>
#include <utility>

namespace footfall::load {
namespace {

constexpr double kSliceSeconds = 0.05;  // Between looks at whether to stop.
constexpr double kSampleSeconds = 1.0;
constexpr double kShortestSample =
    0.2;  // The rest of a phase, if any shorter, would only be noise in a plot.

double processor_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::optional<double> quantile(const Distribution& values, double share) {
  return values.empty() ? std::nullopt : std::optional(values.quantile(share));
}

/// Whether some players of `group` were lost, with no threshold on `figure` to excuse it.
bool is_unexcused(const Scenario& scenario, std::size_t group, std::string_view figure, std::size_t lost) {
  return lost > 0 && std::ranges::none_of(scenario.thresholds, [&](const Threshold& threshold) {
           return threshold.figure == figure && threshold.group.value_or(group) == group;
         });
}

class Run {
 public:
  Run(const Scenario& scenario, const Target& target, const Spectator& spectator)
      : spectator_(spectator),
        swarm_({target.server, scenario.groups, scenario.ramp_up, scenario.seed, target.token_for}) {
    report_.server = target.server.address;
    report_.scenario = scenario;
    report_.groups.resize(scenario.groups.size());
  }

  [[nodiscard]] Report play() && {
    join();
    measure();
    conclude();
    return std::move(report_);
  }

 private:
  void join() {
    while (!swarm_.settled() && !stops()) play_for(kSliceSeconds);
    sample();
    report_.joining_seconds = last_sample_ - start_;
    is_joining_ = false;
  }

  void measure() {
    const double begun = last_sample_;
    const double end = begun + report_.scenario.seconds;
    const double processor_before = processor_seconds();
    swarm_.expect_from(begun);
    static_cast<void>(swarm_.take_frame_count());
    while (Network::now() < end && !swarm_.over() && !stops()) {
      play_for(std::min(kSliceSeconds, end - Network::now()));
    }
    sample();
    report_.seconds = last_sample_ - begun;

    const FrameCount frames = swarm_.take_frame_count();
    if (report_.seconds < kSampleSeconds) return;
    report_.generator = {100.0 * (processor_seconds() - processor_before) / report_.seconds,
                         100.0 * frames.late / std::max(frames.due, 1.0)};
  }

  void conclude() {
    const Scenario& scenario = report_.scenario;
    for (std::size_t i = 0; i < report_.groups.size(); ++i) {
      Summary& group = report_.groups[i];
      group.attendance = swarm_.attendance(i);
      group.snapshots_expected = swarm_.snapshots_expected(i, last_sample_);
      report_.total += group;
      report_.lost_players |= is_unexcused(scenario, i, "refused", group.attendance.refused) ||
                              is_unexcused(scenario, i, "disconnects", group.attendance.disconnects);
    }
    report_.findings = swarm_.findings();
    for (const Threshold& threshold : scenario.thresholds) {
      report_.verdicts.push_back(
          judge(threshold, threshold.group ? report_.groups[*threshold.group] : report_.total));
    }
  }

  [[nodiscard]] bool stops() {
    report_.was_interrupted |= spectator_.wants_to_stop && spectator_.wants_to_stop();
    return report_.was_interrupted;
  }

  void play_for(double seconds) {
    swarm_.run(seconds);
    if (Network::now() - last_sample_ >= kSampleSeconds) sample();
  }

  void sample() {
    Summary all;
    for (std::size_t i = 0; i < report_.groups.size(); ++i) {
      const Tally tally = swarm_.take_tally(i);
      if (!is_joining_) report_.groups[i].tally += tally;
      all += {swarm_.attendance(i), tally};
    }
    const double now = Network::now();
    const double seconds = now - std::exchange(last_sample_, now);
    if (seconds < kShortestSample) return;

    const Tally& tally = all.tally;
    report_.samples.push_back(
        {.time = now - start_,
         .is_joining = is_joining_,
         .players = static_cast<double>(all.attendance.connected - all.attendance.disconnects),
         .entities_in_view = all.entities_in_view(),
         .kbit_per_stream = all.kbit_per_stream(),
         .total_mbit = static_cast<double>(tally.snapshot_bytes) * 8e-6 / seconds,
         .input_p50_ms = quantile(tally.input_to_snapshot_ms, 0.5),
         .input_p99_ms = quantile(tally.input_to_snapshot_ms, 0.99),
         .tick_p50_ms = quantile(tally.server_tick_ms, 0.5),
         .tick_p99_ms = quantile(tally.server_tick_ms, 0.99)});
    if (spectator_.on_sample && seconds >= kSampleSeconds) spectator_.on_sample(report_.samples.back());
  }

  const Spectator& spectator_;
  Swarm swarm_;
  Report report_;
  double start_ = Network::now();
  double last_sample_ = start_;
  bool is_joining_ = true;
};

}  // namespace

bool Report::meets_thresholds() const {
  return std::ranges::all_of(verdicts, &Verdict::passed);
}

Report run_load_test(const Scenario& scenario, const Target& target, const Spectator& spectator) {
  return Run(scenario, target, spectator).play();
}

}  // namespace footfall::load
