#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <thread>

namespace footfall {

/// Tells Agones's sidecar how a server is, on a thread of its own. The sidecar may start late or fail, so
/// whatever it has not taken is sent again. docs/deploying.md has the calls.
class Agones {
 public:
  struct Vitals {
    bool is_ticking = false;
    bool is_used = false;  ///< A backend has opened a room.
    bool is_over = false;  ///< It has no room, and will open none.
    std::size_t players = 0;
    std::size_t rooms = 0;
  };

  /// Make it once the server is listening. `read_vitals` is called on its thread.
  Agones(std::uint16_t port, std::function<Vitals()> read_vitals);

  /// Says that the server is shutting down, if it has not yet: the sidecar waits for that before it exits.
  ~Agones();

 private:
  void run(const std::stop_token& stop);
  void report(const Vitals& vitals);
  void set_counter(const std::string& name, std::size_t count);

  /// Whether the sidecar took it. Only the first failure in a row is logged.
  bool call(const std::string& method, const std::string& path, const std::string& json = "{}");

  std::uint16_t port_;
  std::function<Vitals()> read_vitals_;

  // What the sidecar has taken.
  bool said_ready_ = false;
  bool said_shutdown_ = false;
  std::map<std::string, std::size_t> counters_;

  std::set<std::string> failing_;  ///< Paths.
  std::jthread thread_;
};

}  // namespace footfall
