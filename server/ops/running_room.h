#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/backend/room_host.h"
#include "server/ops/ticker.h"
#include "server/world/peer.h"

namespace footfall {

/// A room with a ticker of its own. Other threads reach the room only through tasks posted to that.
class RunningRoom final : public HostedRoom {
 public:
  /// Throws Error if a setting is out of range. `level_bundle` is `settings.level`, encoded.
  RunningRoom(RoomSettings settings, std::shared_ptr<const Bundle> level_bundle, std::size_t kept_events,
              WorkerPool& workers);
  ~RunningRoom() override;

  /// Stops the ticks, ends every stream, task and watcher with `status`, and frees the room.
  /// It waits for a tick in progress, so it is not for a worker's thread.
  void close(const Status& status);

  void join(JoinRequest request, const std::shared_ptr<Peer>& peer);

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
  void tick(std::chrono::microseconds last_duration);

  /// A room is still good after a hook has thrown, so this only logs it.
  void survive_hooks(const std::function<void()>& work);

  std::unique_ptr<Room> room_;
  RoomFacts facts_;
  EventLog events_;
  RequestLedger requests_;
  std::deque<Change> changes_;  ///< For the next ticks.
  std::string last_fault_;

  mutable std::mutex mutex_;  ///< Guards the two below.
  RoomCensus census_;
  std::optional<Status> closed_;

  std::optional<Ticker> ticker_;
};

}  // namespace footfall
