#pragma once

#include <deque>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "client/core/client_session.h"
#include "server/world/room.h"

// Holds clients against what a room really did, for as long as one likes in bounded memory.

namespace footfall::soak {

struct Discrepancy : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A room's last ticks: as many as a client can be behind.
class Chronicle {
 public:
  struct Fact {
    glm::dvec3 position{0.0};  ///< Exact.
    EntityView sent;
    std::vector<AnimatorEvent> events;
    Tick still_since = 0;
  };
  using Frame = std::map<EntityId, Fact>;

  /// Call it after each tick.
  void write(const Room& room);

  [[nodiscard]] const Frame& at(Tick tick) const { return frames_.at(frames_.size() - 1 - (now_ - tick)); }
  [[nodiscard]] Tick now() const { return now_; }

 private:
  Tick now_ = 0;
  std::deque<Frame> frames_;
};

struct Totals {
  std::uint64_t snapshots = 0;
  std::uint64_t states = 0;
  std::uint64_t events = 0;
  std::uint64_t rests = 0;  ///< Entities that were found drawn where they had come to rest.
};

/// Follows one client. Each check throws Discrepancy.
class Audit {
 public:
  Audit(const Chronicle& chronicle, double view_radius, Totals& totals)
      : chronicle_(chronicle), view_radius_(view_radius), totals_(totals) {}

  /// Its view, each entity's state, and each event since the snapshot before.
  void after_snapshot(const ClientSession& client);

  /// The game is given no event twice.
  void after_frame(const ClientSession& client);

  /// After some calm seconds it is up to date, owes the game no event, and draws those who stand where they
  /// are.
  void at_rest(const ClientSession& client);

 private:
  /// Between the radii at which entities enter and leave, either is right.
  enum class Sight : std::uint8_t { kMust, kMay, kMustNot };

  [[nodiscard]] Sight sight_of(const ClientSession& client, const Chronicle::Frame& frame, EntityId id) const;
  void check_view(const ClientSession& client, Tick tick);
  void check_state(const ClientSession& client, EntityId id, const EntityView& sent);
  void check_events(const ClientSession& client, Tick tick);

  const Chronicle& chronicle_;
  double view_radius_;
  Totals& totals_;
  std::optional<Tick> last_snapshot_;
  std::uint64_t events_heard_ = 0;
  std::map<std::uint64_t, Tick> owed_;  ///< Events that the game has yet to be given, by number.
  EntityView view_;
};

}  // namespace footfall::soak
