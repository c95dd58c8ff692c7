#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/load/findings.h"
#include "tools/load/scenario.h"

namespace footfall::load {

/// A second or so of a run.
struct Sample {
  double time = 0.0;  ///< Seconds from the first join to its end.
  bool is_joining = false;
  double players = 0.0;  ///< Playing at its end.
  double entities_in_view = 0.0;
  double kbit_per_stream = 0.0;
  double total_mbit = 0.0;  ///< Both in a second.
  std::optional<double> input_p50_ms;
  std::optional<double> input_p99_ms;
  std::optional<double> tick_p50_ms;
  std::optional<double> tick_p99_ms;
};

/// How hard the bots' own process had to work.
struct GeneratorLoad {
  double busy_percent = 0.0;  ///< Of one core, which is all that it can use.
  double late_percent = 0.0;  ///< Of its frames.

  /// Whether the figures may say more about the bots than about the server.
  [[nodiscard]] bool is_bottleneck() const { return busy_percent > 90.0 || late_percent > 5.0; }
};

/// The outcome of a load test. All but `samples`, `findings` and attendance leave out the time of joining.
struct Report {
  std::string server;
  Scenario scenario;
  double joining_seconds = 0.0;
  double seconds = 0.0;
  bool was_interrupted = false;

  Summary total;
  std::vector<Summary> groups;  ///< In the scenario's order.
  std::vector<Sample> samples;
  Findings findings;
  GeneratorLoad generator;
  std::vector<Verdict> verdicts;

  /// Whether any were refused or dropped, where no threshold says how many may be.
  bool lost_players = false;

  [[nodiscard]] bool meets_thresholds() const;
};

[[nodiscard]] std::string to_text(const Report& report);
[[nodiscard]] std::string to_json(const Report& report);

/// One page, which runs no script and loads nothing.
[[nodiscard]] std::string to_html(const Report& report);

// Words that the three share.
[[nodiscard]] std::string to_text(const Verdict& verdict, const Scenario& scenario);
[[nodiscard]] std::string to_text(const StuckBot& bot);
[[nodiscard]] std::string to_text(const GeneratorLoad& generator);  ///< The warning.
[[nodiscard]] std::string to_text(const Sample& sample);
[[nodiscard]] std::string_view to_text(StuckKind kind);

}  // namespace footfall::load
