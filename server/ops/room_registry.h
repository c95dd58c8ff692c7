#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/ops/running_room.h"
#include "server/record/recorder.h"

namespace footfall {

/// A server's open rooms. Any thread may look one up.
class RoomRegistry final : public RoomHost {
 public:
  /// `workers` outlives this. With no `record_folder`, nothing is recorded. Throws Error.
  RoomRegistry(WorkerPool& workers, const std::filesystem::path& record_folder);
  ~RoomRegistry() override;

  std::shared_ptr<HostedRoom> open(RoomSettings settings, std::size_t kept_events) override;
  void close(const HostedRoom& room, const Status& status) override;
  [[nodiscard]] std::shared_ptr<HostedRoom> at(const std::string& room) const override;
  [[nodiscard]] std::vector<std::shared_ptr<HostedRoom>> list() const override;

  /// By name or id. Null if it is not open.
  [[nodiscard]] std::shared_ptr<RunningRoom> find(const std::string& room) const;

  /// The refusal for one that is not. It names those that are, if they are few.
  [[nodiscard]] Status unknown(const std::string& room) const;

  /// Closes every room, as the server stops.
  void stop();

 private:
  /// Open rooms with copies of one level share its bytes too.
  [[nodiscard]] std::shared_ptr<const Bundle> bundle_of(const Level& level) const;

  WorkerPool& workers_;
  std::optional<Recorder> recorder_;
  mutable std::mutex mutex_;  ///< Guards the two below. Nothing waits while it is held.
  std::map<std::string, std::shared_ptr<RunningRoom>> rooms_;
  bool stopped_ = false;
};

}  // namespace footfall
