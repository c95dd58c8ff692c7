#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/host/running_room.h"
#include "server/record/recorder.h"

namespace footfall {

/// A server's open rooms. Any thread may look one up.
class RoomRegistry final : public RoomHost {
 public:
  struct Settings {
    std::filesystem::path record_folder;  ///< With none, nothing is recorded.
    bool sheds_load = true;
    bool drains_when_emptied = false;  ///< Closing the last room is a `drain`.
  };

  /// `workers` outlives this. Throws Error.
  RoomRegistry(WorkerPool& workers, const Settings& settings);
  ~RoomRegistry() override;

  std::shared_ptr<HostedRoom> open(RoomSettings settings, std::size_t kept_events) override;
  void close(const HostedRoom& room, const Status& status) override;
  [[nodiscard]] std::shared_ptr<HostedRoom> at(const std::string& room) const override;
  [[nodiscard]] std::vector<std::shared_ptr<HostedRoom>> list() const override;

  /// By name or id. Null if it is not open.
  [[nodiscard]] std::shared_ptr<RunningRoom> find(const std::string& room) const;

  /// The refusal for one that is not. It names those that are, if they are few.
  [[nodiscard]] Status unknown(const std::string& room) const;

  [[nodiscard]] ServerCensus census() const;
  [[nodiscard]] Metrics& metrics() { return metrics_; }

  /// From now on no room opens, and those that are open take no new players.
  void drain();

  /// Closes every room, as the server stops.
  void stop();

 private:
  /// Open rooms with copies of one level share its bytes too.
  [[nodiscard]] std::shared_ptr<const Bundle> bundle_of(const Level& level) const;

  Metrics metrics_;
  RoomServices services_;
  bool drains_when_emptied_;
  std::optional<Recorder> recorder_;
  mutable std::mutex mutex_;  ///< Guards those below. Nothing waits while it is held.
  std::map<std::string, std::shared_ptr<RunningRoom>> rooms_;
  std::shared_ptr<RunningRoom>
      closing_;  ///< Its tick may be hung, and that is still the server's ill health.
  std::size_t rooms_opened_ = 0;
  bool is_draining_ = false;
  bool stopped_ = false;
};

}  // namespace footfall
