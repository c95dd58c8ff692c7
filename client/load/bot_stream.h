#pragma once

#include <deque>
#include <vector>

#include "client/bots/bot.h"
#include "client/grpc/connection.h"
#include "client/load/load_report.h"

namespace footfall {

/// One connection of a load test: a real client, the bots that it drives, and its share of the measuring.
class BotStream {
 public:
  /// Bot i is seeded with `seed + i`. `network` and `report` outlive this.
  BotStream(Network& network, const Endpoint& server, JoinOptions options, const LinkFaults& link,
            std::uint64_t seed, LoadReport& report);

  /// One frame: each bot sends an input. Call it at the tick rate.
  void play();

  /// Whether it has joined, or has failed to.
  [[nodiscard]] bool settled() const { return client_.ready() || over_; }

  [[nodiscard]] bool over() const { return over_; }

  /// The server's, or 0 before it is known.
  [[nodiscard]] int tick_rate() const { return client_.session().tick_rate(); }

  /// One for each tick that should have run since its first, whether or not the server kept up.
  [[nodiscard]] std::uint64_t snapshots_expected(double now) const;

 private:
  struct Player {
    EntityId entity = 0;
    Bot bot;
    glm::dvec3 position{0.0};      ///< In the last snapshot,
    glm::dvec3 displacement{0.0};  ///< and its root delta there.
  };

  struct Sent {
    std::uint64_t sequence = 0;
    double time = 0.0;
  };

  [[nodiscard]] JoinOptions observed(JoinOptions options);
  void start(Tick tick);
  void measure(const SnapshotReport& snapshot);

  std::uint64_t seed_;
  bool predicts_;
  LoadReport& report_;
  std::vector<Player> players_;
  std::deque<Sent> unanswered_;  ///< The first player's inputs; the others' travel with them.
  EntityView view_;
  Tick first_tick_ = 0;
  Tick last_tick_ = 0;
  double first_arrival_ = 0.0;
  bool over_ = false;
  Connection client_;
};

}  // namespace footfall
