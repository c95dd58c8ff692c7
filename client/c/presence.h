#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "client/c/backoff.h"
#include "client/c/bundle_cache.h"
#include "client/core/bad_link.h"
#include "client/core/client_session.h"

namespace footfall::sdk {

struct PresenceSettings {
  JoinOptions join;  ///< For one entity or none.
  std::string cache_folder;
  double reconnect_seconds = 60.0;  ///< Twice a room's default grace period.
  LinkFaults simulated_link;
  std::uint64_t seed = 0;  ///< Differs from every other client's.
};

/// A player's presence in a room, over as many streams as that takes. It asks a transport to open them and to
/// fetch bundles, and knows no socket or clock itself. Times are seconds.
class Presence {
 public:
  enum class State : std::uint8_t { kConnecting, kPlaying, kReconnecting, kEnded };

  struct Request {
    enum Kind : std::uint8_t { kNone, kOpen, kFetch, kDrop, kLeave };
    Kind kind = kNone;
    BundleHash hash = 0;
    std::string token;
  };

  /// Throws Error.
  explicit Presence(PresenceSettings settings);

  // For the transport.

  [[nodiscard]] Request next_request();
  bool next_message(std::string& bytes);
  void receive(std::string_view bytes, double now);
  void stream_ended(Status status);
  void fetch_ended(BundleHash hash, const Status& status, std::string_view bytes);

  // For the game.

  /// Opens, equips and gives up on streams. Call it once for each frame, and then advance `session`.
  void keep_up(double now);

  /// Throws Error for a spectator, or if it is not finite.
  void send_input(const Input& input);

  void set_token(std::string token);
  void leave();

  [[nodiscard]] State state() const { return state_; }

  /// Why the last stream ended, with one of the codes that footfall.h names. Ok while playing.
  [[nodiscard]] const Status& cause() const { return cause_; }

  /// Of streams, since it last played.
  [[nodiscard]] std::uint32_t failures() const { return failures_; }

  /// Counts the joins that began afresh. Ids mean the same for as long as it stays the same.
  [[nodiscard]] std::uint32_t epoch() const { return epoch_; }

  /// The last to have played, which may have ended; null before the first.
  [[nodiscard]] const std::shared_ptr<ClientSession>& session() const { return played_; }

  /// 0 for none.
  [[nodiscard]] EntityId player() const;

 private:
  void open();
  void gather_assets();
  void start_playing();
  void close(Request::Kind how);
  void fail(Status status);

  PresenceSettings settings_;
  BundleCache cache_;
  Backoff backoff_;
  std::optional<Input> held_;

  State state_ = State::kConnecting;
  Status cause_;
  std::uint32_t failures_ = 0;
  std::uint32_t epoch_ = 0;
  double now_ = 0.0;
  double opened_at_ = 0.0;
  double playing_since_ = 0.0;
  std::optional<double> trying_since_;
  std::optional<double> retry_at_;

  std::shared_ptr<ClientSession> played_;
  std::shared_ptr<ClientSession> stream_;  ///< Null between streams.
  bool gathering_ = false;                 ///< Whether the cache has been told of this stream's room.
  bool transport_ended_ = false;           ///< Whether the transport has reported this stream's end.
  std::optional<BadLink> link_;
  std::deque<Request> requests_;  ///< One close at most, then one stream's.
};

}  // namespace footfall::sdk
