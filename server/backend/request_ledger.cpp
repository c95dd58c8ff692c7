#include "server/backend/request_ledger.h"

#include <fmt/core.h>

#include "server/backend/limits.h"
#include "shared/asset/error.h"

namespace footfall {

std::string RequestLedger::once(const std::string& id, std::string_view body,
                                const std::function<std::string()>& carry_out) {
  if (id.empty()) return carry_out();
  if (id.size() > kMaxGivenNameBytes) {
    throw Error(fmt::format("request_id has {} bytes, and the most is {}", id.size(), kMaxGivenNameBytes));
  }
  const std::size_t body_hash = std::hash<std::string_view>()(body);
  if (const auto known = entries_.find(id); known != entries_.end()) {
    if (known->second.body_hash == body_hash) return known->second.answer;
    throw Error(fmt::format("request_id '{}' was that of a different request; give each its own", id));
  }

  std::string answer = carry_out();
  order_.push_back(&entries_.emplace(id, Entry{body_hash, answer}).first->first);
  bytes_ += id.size() + answer.size();
  while (order_.size() > kRememberedRequests || bytes_ > kRememberedBytes) forget_oldest();
  return answer;
}

void RequestLedger::forget_oldest() {
  const auto oldest = entries_.find(*order_.front());
  bytes_ -= oldest->first.size() + oldest->second.answer.size();
  entries_.erase(oldest);
  order_.pop_front();
}

}  // namespace footfall
