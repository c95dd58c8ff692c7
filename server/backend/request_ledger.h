#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace footfall {

/// The answers to the latest requests that had ids. It is used on the one thread that carries those requests
/// out, so a retry that races with its original simply comes second.
class RequestLedger {
 public:
  /// Gives the answer of `carry_out`, which is called only if `id` is empty or new. One that throws leaves
  /// the id unused. Throws Error if the id is too long, or was that of a request with another `body`.
  [[nodiscard]] std::string once(const std::string& id, std::string_view body,
                                 const std::function<std::string()>& carry_out);

 private:
  struct Entry {
    std::size_t body_hash = 0;
    std::string answer;
  };

  void forget_oldest();

  std::unordered_map<std::string, Entry> entries_;
  std::deque<const std::string*> order_;  ///< The keys, oldest first.
  std::size_t bytes_ = 0;
};

}  // namespace footfall
