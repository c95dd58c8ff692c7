#include "tools/bench/snapshot_meter.h"

#include <string>

#include "client/core/client_session.h"
#include "shared/asset/error.h"

namespace footfall {

/// The room's end of the stream and the client's, with nothing between them.
class SnapshotMeter::Client final : public Peer {
 public:
  struct Counts {
    std::size_t bytes = 0;
    std::size_t updates = 0;
    std::size_t entities_seen = 0;

    [[nodiscard]] double bytes_per(std::size_t count) const {
      return count == 0 ? 0.0 : static_cast<double>(bytes) / static_cast<double>(count);
    }
  };

  Client(const Room& room, PoseMode pose) : room_(room), session_(watching(pose), now()) {}

  Inbox receive(std::string& message) override {
    if (session_.joined()) session_.advance(now());
    return session_.take_outgoing(message) ? Inbox::kMessage : Inbox::kEmpty;
  }
  void send(std::string_view message) override { session_.receive(message, now()); }
  [[nodiscard]] std::size_t unsent() const override { return 0; }
  void close(const Status& status) override { session_.end(status); }

  void require_open() const {
    if (session_.ended()) throw Error("the measuring client's stream ended: " + session_.ended()->message);
  }

  Counts counts;

 private:
  [[nodiscard]] double now() const { return static_cast<double>(room_.now()) / room_.settings().tick_rate; }

  [[nodiscard]] JoinOptions watching(PoseMode pose) {
    JoinOptions options{.characters = {}, .pose = pose, .history_seconds = 0.0};
    options.on_snapshot = [this](const SnapshotReport& snapshot) {
      counts.bytes += snapshot.bytes;
      counts.updates += snapshot.entity_records;
      counts.entities_seen += session_.world().view_size();
    };
    return options;
  }

  const Room& room_;
  ClientSession session_;
};

SnapshotMeter::SnapshotMeter(Room& room, PoseMode pose) : client_(std::make_shared<Client>(room, pose)) {
  std::string join;
  client_->receive(join);
  JoinRequest request;
  if (const Status status = parse_join(join, request); !status.ok()) throw Error(status.message);
  room.join(request, client_);
  client_->require_open();
}

void SnapshotMeter::reset() {
  client_->counts = {};
}

double SnapshotMeter::bytes_per_update() const {
  client_->require_open();
  return client_->counts.bytes_per(client_->counts.updates);
}

double SnapshotMeter::bytes_per_entity_tick() const {
  client_->require_open();
  return client_->counts.bytes_per(client_->counts.entities_seen);
}

}  // namespace footfall
