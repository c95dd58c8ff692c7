#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "client/load/bot_stream.h"

namespace footfall::load {

/// The join token for a stream of a group, as it starts to join. Streams are counted from 0, over all groups.
using TokenSource = std::function<std::string(const Group& group, std::size_t stream)>;

/// How well the thread that runs the bots keeps their time. A frame is one stream's turn in one tick.
struct FrameCount {
  double due = 0.0;
  double late = 0.0;  ///< By more than half a tick, or skipped.
};

/// Bots on real connections, all run by the calling thread.
class Swarm {
 public:
  struct Settings {
    Endpoint server;
    std::vector<Group> groups;
    double ramp_up = 0.0;  ///< Seconds over which streams start to join, with the groups kept in proportion.
    std::uint64_t seed = 1;
    TokenSource token_for;  ///< For a server with keys.
  };

  explicit Swarm(Settings settings);

  /// Plays for a while. Frames are spread evenly over the tick, as real players' are.
  void run(double seconds);

  /// Whether every stream has joined, or has failed to.
  [[nodiscard]] bool settled() const;

  /// Whether every stream has ended.
  [[nodiscard]] bool over() const;

  // Groups are in the order of the settings.

  [[nodiscard]] const Attendance& attendance(std::size_t group) const { return ledgers_[group].attendance; }

  /// What has been measured since the last call.
  [[nodiscard]] Tally take_tally(std::size_t group);
  [[nodiscard]] FrameCount take_frame_count();

  /// Starts the count for `snapshots_expected` again.
  void expect_from(double now);
  [[nodiscard]] std::uint64_t snapshots_expected(std::size_t group, double now) const;

  [[nodiscard]] const Findings& findings() const { return findings_; }

 private:
  struct Seat {
    std::size_t group = 0;
    std::size_t players = 0;
    double ramp_share = 0.0;  ///< How far through the ramp it starts to join, in [0, 1).
    std::unique_ptr<BotStream> stream;
  };

  void open_due_streams(double now);
  void play_due_frames(double now);

  Settings settings_;
  Random seeds_;
  Network network_;
  std::vector<GroupLedger> ledgers_;
  Findings findings_;
  std::vector<Seat> seats_;  ///< In the order in which they join.
  std::size_t opened_ = 0;
  double start_ = Network::now();

  std::vector<std::size_t> turns_;  ///< Seats, in the order of their frames within a tick.
  std::size_t next_turn_ = 0;
  double next_frame_ = start_;
  int tick_rate_;
  FrameCount frames_;
};

}  // namespace footfall::load
