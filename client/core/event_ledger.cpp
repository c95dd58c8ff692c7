#include "client/core/event_ledger.h"

#include <algorithm>

namespace footfall {
namespace {

/// Whatever their ticks and weights, which a correction changes.
bool same_event(const GameEvent& first, const GameEvent& second) {
  AnimatorEvent reweighted = first.event;
  reweighted.weight = second.event.weight;
  return reweighted == second.event;
}

}  // namespace

void EventLedger::predict(const GameEvent& event, std::uint64_t sequence) {
  const auto earlier = std::ranges::find_if(
      unconfirmed_, [&](const Entry& entry) { return entry.abandoned && same_event(entry.event, event); });
  if (earlier != unconfirmed_.end()) {
    earlier->sequence = sequence;
    earlier->abandoned = false;
    return;
  }
  unconfirmed_.push_back({event, sequence});
  news_.push_back(event);
}

void EventLedger::confirm(const GameEvent& event) {
  const auto predicted =
      std::ranges::find_if(unconfirmed_, [&](const Entry& entry) { return same_event(entry.event, event); });
  if (predicted == unconfirmed_.end()) {
    news_.push_back(event);
  } else {
    unconfirmed_.erase(predicted);
  }
}

void EventLedger::abandon() {
  for (Entry& entry : unconfirmed_) entry.abandoned = true;
}

void EventLedger::settle(std::uint64_t sequence) {
  std::erase_if(unconfirmed_, [&](const Entry& entry) {
    if (entry.sequence + grace_ > sequence) return false;
    news_.push_back(entry.event);
    news_.back().cancelled = true;
    return true;
  });
}

void EventLedger::take_news(std::vector<GameEvent>& events) {
  events.insert(events.end(), news_.begin(), news_.end());
  news_.clear();
}

}  // namespace footfall
