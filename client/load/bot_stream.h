#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "client/grpc/connection.h"
#include "client/load/findings.h"
#include "client/load/group.h"
#include "client/load/tally.h"

namespace footfall::load {

/// What the streams of a group share, and write their measurements to.
struct GroupLedger {
  Group group;
  Attendance attendance;
  Tally tally;
  Tick newest_tick = 0;  ///< That any has seen. Each of the server's ticks is timed once.
};

/// One connection of a load test: a real client, the bots that it drives, and its share of the measuring.
class BotStream {
 public:
  struct Plan {
    std::size_t players = 1;
    std::uint64_t seed = 0;  ///< Bot i is seeded with `seed + i`.
    std::string token;
  };

  /// Starts to join. The references outlive this.
  BotStream(Network& network, const Endpoint& server, const Plan& plan, GroupLedger& ledger,
            Findings& findings);

  /// One frame, in which each bot gives an input. Call it at the tick rate.
  /// Throws Error if the group names a button that its character lacks.
  void play(double now);

  /// Whether it has joined, or has failed to.
  [[nodiscard]] bool settled() const { return joined_ || over_; }

  [[nodiscard]] bool over() const { return over_; }

  /// The server's, or 0 before it is known.
  [[nodiscard]] int tick_rate() const { return client_.session().tick_rate(); }

  /// Starts the count for `snapshots_expected` again.
  void expect_from(double now);

  /// One for each tick that should have run, whether or not the server kept up or the stream lasted.
  [[nodiscard]] std::uint64_t snapshots_expected(double now) const;

 private:
  struct Player {
    EntityId entity = 0;
    std::unique_ptr<BotMind> mind;
    Input input;                      ///< As last given.
    glm::dvec3 position{0.0};         ///< When it was last looked at,
    glm::dvec3 displacement{0.0};     ///< and its root delta then.
    std::optional<StuckWatch> watch;  ///< Until it has got stuck: each counts once.
  };

  struct Sent {
    std::uint64_t sequence = 0;
    double time = 0.0;
  };

  [[nodiscard]] JoinOptions join_options(const Plan& plan);
  void start(double now);
  void think(double now);
  void follow_view();
  void fail();

  void measure(const SnapshotReport& snapshot);
  void look_at(Player& player, double ticks);
  void report_stuck(Player& player, const Stuck& stuck);
  void sample_movement();

  std::size_t player_count_;
  std::uint64_t seed_;
  GroupLedger& ledger_;
  Findings& findings_;
  CharacterCensus* character_ = nullptr;
  std::vector<Player> players_;
  std::vector<EntityId> in_view_;
  std::deque<Sent> unanswered_;  ///< The first player's inputs; the others' travel with them.
  EntityView view_;

  double opened_ = Network::now();
  double last_frame_ = 0.0;
  Tick last_tick_ = 0;
  Tick expected_from_tick_ = 0;
  double expected_from_ = 0.0;
  bool joined_ = false;
  bool over_ = false;
  Connection client_;
};

}  // namespace footfall::load
