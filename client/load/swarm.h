#pragma once

#include <memory>
#include <vector>

#include "client/load/bot_stream.h"
#include "client/load/swarm_settings.h"

namespace footfall {

/// Bots on real connections, all run by the calling thread.
class Swarm {
 public:
  /// Starts to connect.
  explicit Swarm(const SwarmSettings& settings);

  /// Plays for a while. Frames are spread evenly over the tick, as real players' are.
  void run(double seconds);

  /// Whether every stream has joined, or has failed to.
  [[nodiscard]] bool settled() const;

  /// Whether every stream has ended.
  [[nodiscard]] bool over() const;

  /// The figures so far.
  [[nodiscard]] LoadReport report() const;

 private:
  Network network_;
  LoadReport report_;
  std::vector<std::unique_ptr<BotStream>> streams_;
  std::size_t next_stream_ = 0;
  double next_frame_ = Network::now();
  int tick_rate_;
};

}  // namespace footfall
