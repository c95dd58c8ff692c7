#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/backend/room_host.h"
#include "server/host/load_governor.h"
#include "server/host/metrics.h"
#include "server/host/ticker.h"
#include "server/world/peer.h"

namespace footfall {

/// What a server's rooms share. It outlives them.
struct RoomServices {
  WorkerPool& workers;
  Metrics& metrics;
  bool sheds_load = true;  ///< Otherwise an overloaded room only runs late.
};

/// A room with a ticker of its own. Other threads reach the room only through tasks posted to that.
class RunningRoom final : public HostedRoom {
 public:
  /// Throws Error if a setting is out of range. `level_bundle` is `settings.level`, encoded.
  RunningRoom(RoomSettings settings, std::shared_ptr<const Bundle> level_bundle, std::size_t kept_events,
              const RoomServices& services);
  ~RunningRoom() override;

  /// Stops the ticks, ends every stream, task and watcher with `status`, and frees the room.
  /// It waits for a tick in progress, so it is not for a worker's thread.
  void close(const Status& status);

  void join(JoinRequest request, const std::shared_ptr<Peer>& peer);

  /// Refuses the joins that follow, but for those of players who are coming back.
  void drain();

  /// Adds this room to a server's census.
  void count_in(ServerCensus& census) const;

  [[nodiscard]] const RoomFacts& facts() const override { return facts_; }
  [[nodiscard]] RoomCensus census() const override;
  [[nodiscard]] EventLog& events() override { return events_; }
  [[nodiscard]] RequestLedger& requests() override { return requests_; }
  void read(Step step, Done done) override;
  void change(Task task, Done done) override;

 private:
  struct Change {
    Task task;
    Done done;
    Status status;
  };

  /// If the room closes before it has finished, `refused` is called in its place.
  void post(Ticker::Task task, const Done& refused);
  [[nodiscard]] std::optional<Status> closed() const;

  /// Gives how many of `changes_` there was time for.
  std::size_t apply_changes();
  void tick(const Ticker::Beat& beat);
  void end_stage(TickStage stage);
  void publish_census();
  void govern(bool overran);
  void choose_refusal();

  /// A room is still good after a hook has thrown, so this only logs it.
  void survive_hooks(const std::function<void()>& work);

  std::unique_ptr<Room> room_;
  RoomFacts facts_;
  EventLog events_;
  RequestLedger requests_;
  std::deque<Change> changes_;  ///< For the next ticks.
  std::string last_fault_;

  RoomServices services_;
  LoadGovernor governor_;
  bool is_draining_ = false;
  TickTimes times_;                      ///< Of the tick in progress,
  Ticker::Clock::time_point stage_end_;  ///< and when its last stage ended.

  mutable std::mutex mutex_;  ///< Guards the four below.
  RoomCensus census_;
  Relief relief_ = Relief::kNormal;
  Ticker::Clock::time_point last_tick_ = Ticker::Clock::now();
  std::optional<Status> closed_;

  std::optional<Ticker> ticker_;
};

}  // namespace footfall
