#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "shared/math/random.h"

namespace footfall {

/// What a poor connection does to messages. All in seconds.
struct LinkFaults {
  double round_trip = 0.0;
  double jitter = 0.0;       ///< Up to this is added to each message.
  double stall_every = 0.0;  ///< From the start of one stall to the next; 0 for none.
  double stall = 0.0;        ///< Nothing arrives, either way, for this long. Shorter than `stall_every`.

  bool operator==(const LinkFaults&) const = default;
};

/// A connection as TCP makes it: late and in bursts, but whole and in order. Times are seconds.
class BadLink {
 public:
  enum Way : std::uint8_t { kToServer, kToClient };

  /// `seed` decides the jitter, and when the stalls fall. Throws Error if `faults` are out of range.
  BadLink(const LinkFaults& faults, std::uint64_t seed, double now);

  /// Returns when it arrives.
  double send(Way way, std::string message, double now);

  /// The next message that has arrived, if there is one.
  bool receive(Way way, std::string& message, double now);

  /// One more stall, which lasts until `time`.
  void stall_until(double time) { stalled_until_ = time; }

 private:
  LinkFaults faults_;
  Random random_;
  double first_stall_;
  double stalled_until_ = 0.0;
  std::array<std::deque<std::pair<double, std::string>>, 2> pipes_;
};

}  // namespace footfall
