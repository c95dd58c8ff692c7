#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/world/session.h"
#include "server/world/simulation.h"

namespace footfall {

/// Who is in a room: its streams, and the players who have dropped and may come back.
class Roster {
 public:
  struct Stay {
    std::string player;                ///< Empty for no name.
    std::vector<EntityId> entities;    ///< Rising. Only a spectator has none.
    std::unique_ptr<Session> session;  ///< Null while the player is away,
    Tick expiry = 0;                   ///< which they may be until this tick.
    bool is_over = false;

    // From one pass of a tick to the next.
    std::optional<Ending> ending;
    std::vector<Command> commands;
    bool awaits_feeds = false;
  };

  using Apply = std::function<Status(std::span<const Command>)>;

  /// All outlive this.
  Roster(const RoomSettings& settings, Simulation& simulation, EventList& events, BundleHash level_hash);

  /// The stay that this request would go on with; null if it starts one.
  [[nodiscard]] Stay* resumed_by(const JoinRequest& request);

  /// Starts a stay with entities that were spawned for it, and welcomes the peer.
  void admit(const JoinRequest& request, std::shared_ptr<Peer> peer, std::vector<EntityId> entities);

  /// Gives a stay to the peer, and ends any stream that had it.
  void resume(Stay& stay, const JoinRequest& request, std::shared_ptr<Peer> peer);

  // A tick.

  /// Reads every stream, and ends the stays that are over. `apply` takes changes of parameters.
  void listen(const Apply& apply);

  /// Gives the streams' entities their inputs, and locks them on.
  void before_step();

  /// Sends each stream its snapshot.
  void publish(std::uint32_t tick_microseconds);

  /// The stays that a kick would end.
  [[nodiscard]] std::vector<Stay*> kicked_by(const command::Kick& kick);

  // These remove entities, as well as ending stays.
  void kick(const command::Kick& kick);
  void remove(std::span<const EntityId> ids);  ///< They rise, and are all there.
  void close(const Status& status);

  void shed_far_updates(bool on) { is_shedding_ = on; }

  [[nodiscard]] std::size_t stream_count() const;
  [[nodiscard]] std::size_t player_count() const;
  [[nodiscard]] RoomCounts take_counts();

 private:
  /// Entities are dealt into this many groups, so that no two workers supply the same one.
  static constexpr std::size_t kSupplyGroups = 64;

  /// What one worker works with.
  struct alignas(kThreadSpacing) Desk {
    explicit Desk(const Roster& roster);

    SessionScratch scratch;
    EntityScratch entity_scratch;
    Interest interest;
    std::vector<FeedNeed> needs;                                     ///< Of one session,
    std::array<std::vector<FeedNeed>, kSupplyGroups> grouped_needs;  ///< and of all that wait.
  };

  /// How many stays make a part that is worth handing to a worker.
  [[nodiscard]] std::size_t grain() const;

  /// Calls `job(stay, desk)` for each that has a stream, several at once.
  template <typename Job>
  void share_streams(const Job& job);

  void settle(Stay& stay, const Apply& apply);
  void supply_feeds();

  void connect(Stay& stay, const JoinRequest& request, std::shared_ptr<Peer> peer, bool resumed);
  void welcome(Session& session, bool resumed);
  void disconnect(Stay& stay, Disconnect why, const Status& status);
  void drop(Stay& stay, Disconnect why, const Status& status);
  void end(Stay& stay, const Ending& ending);

  /// Forgets the stays that are over, and removes their entities.
  void sweep();

  const RoomSettings& settings_;
  Simulation& simulation_;
  EventList& events_;
  BundleHash level_hash_;
  std::vector<Stay> stays_;
  bool is_shedding_ = false;
  InterestGrid grid_;
  Crew<Desk> crew_;
};

}  // namespace footfall
