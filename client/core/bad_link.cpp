#include "client/core/bad_link.h"

#include <algorithm>
#include <cmath>

#include "shared/asset/error.h"

namespace footfall {

BadLink::BadLink(const LinkFaults& faults, std::uint64_t seed, double now)
    : faults_(faults), random_(seed), first_stall_(now + Random(~seed).between(0.0, faults.stall_every)) {
  for (const double seconds : {faults.round_trip, faults.jitter, faults.stall_every, faults.stall}) {
    if (!std::isfinite(seconds) || seconds < 0.0) throw Error("a link's delays must be 0 or more");
  }
  if (faults.stall > 0.0 && faults.stall >= faults.stall_every) {
    throw Error("a stall must be shorter than the time from one stall to the next");
  }
}

double BadLink::send(Way way, std::string message, double now) {
  double arrival = now + faults_.round_trip / 2.0 + random_.between(0.0, faults_.jitter);
  if (faults_.stall > 0.0 && arrival >= first_stall_) {
    arrival += std::max(faults_.stall - std::fmod(arrival - first_stall_, faults_.stall_every), 0.0);
  }
  auto& pipe = pipes_[way];
  if (!pipe.empty()) arrival = std::max(arrival, pipe.back().first);
  pipe.emplace_back(arrival, std::move(message));
  return arrival;
}

bool BadLink::receive(Way way, std::string& message, double now) {
  auto& pipe = pipes_[way];
  if (pipe.empty() || now < std::max(pipe.front().first, stalled_until_)) return false;
  message = std::move(pipe.front().second);
  pipe.pop_front();
  return true;
}

}  // namespace footfall
