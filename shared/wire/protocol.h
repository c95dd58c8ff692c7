#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

// What both ends of a Play stream must agree on, beyond play.proto.

namespace footfall {

inline constexpr std::uint32_t kProtocolVersion = 1;

using Tick = std::uint64_t;      ///< A room's first is 1.
using EntityId = std::uint32_t;  ///< Never 0, and never reused within a room.

enum class PoseMode : std::uint8_t { kRecipe, kNoPose, kJoints };
enum class Encoding : std::uint8_t { kPlain, kPacked };
enum class View : std::uint8_t { kNearby, kOwn };

/// Larger server messages go in fragments. A gRPC client refuses more than 4 MiB by default.
inline constexpr std::size_t kMaxFragmentBytes = 1 << 20;

/// Fragments joined. A plain snapshot of 100,000 entities is about a tenth of this.
inline constexpr std::size_t kMaxServerMessageBytes = std::size_t{256} << 20;

inline constexpr std::size_t kMaxClientMessageBytes = 1 << 20;
inline constexpr std::size_t kMaxEntitiesPerStream = 16384;

/// So many inputs always fit in one message.
inline constexpr std::size_t kMaxInputsPerMessage = kMaxEntitiesPerStream / 2;
inline constexpr std::size_t kMaxInputBytes = 101;
static_assert(kMaxInputsPerMessage * kMaxInputBytes < kMaxClientMessageBytes);

/// Either end gives up on the other after this long. It also bounds what a server keeps for a stalled client.
inline constexpr double kSilenceLimitSeconds = 10.0;

/// The gRPC status codes that the server uses, by their standard numbers, for any transport.
enum class StatusCode : std::uint8_t {
  kOk = 0,
  kInvalidArgument = 3,
  kDeadlineExceeded = 4,
  kNotFound = 5,
  kAlreadyExists = 6,
  kPermissionDenied = 7,
  kResourceExhausted = 8,
  kFailedPrecondition = 9,
  kAborted = 10,
  kOutOfRange = 11,
  kInternal = 13,
  kUnavailable = 14,
  kUnauthenticated = 16,
};

/// Why a stream ended, or a request was refused.
struct Status {
  StatusCode code = StatusCode::kOk;
  std::string message;

  [[nodiscard]] bool ok() const { return code == StatusCode::kOk; }
};

}  // namespace footfall
