#pragma once

#include <cstdint>
#include <exception>
#include <utility>

namespace footfall {

/// Calls a game's code, knows whether any is running, and holds what it throws until the room is whole again.
class HookRunner {
 public:
  enum class Power : std::uint8_t { kActs, kDecides };

  /// False if `call` threw.
  template <typename Call>
  bool run(Power power, Call call) {
    is_running_ = true;
    is_deciding_ = power == Power::kDecides;
    bool returned = true;
    try {
      call();
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      returned = false;
    }
    is_running_ = is_deciding_ = false;
    return returned;
  }

  /// Throws the first exception since the last call, if there was one.
  void rethrow() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  [[nodiscard]] bool is_running() const { return is_running_; }
  [[nodiscard]] bool is_deciding() const { return is_deciding_; }

 private:
  bool is_running_ = false;
  bool is_deciding_ = false;
  std::exception_ptr failure_;
};

}  // namespace footfall
