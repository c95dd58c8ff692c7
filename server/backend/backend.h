#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/backend/backend_call.h"

namespace footfall {

class BundleStore;
class RoomHost;
struct RoomSettings;

/// The service of backend.proto, on bytes. Its transport has checked the caller's credential.
class Backend {
 public:
  /// `rooms` and `bundles` outlive this. The last two are as in ServerSettings.
  Backend(RoomHost& rooms, BundleStore& bundles, const RoomSettings& room_defaults,
          std::function<void(RoomSettings&)> prepare_room);

  /// Every call must be gone first.
  ~Backend();

  /// Such as "/footfall.v1.Backend/Apply".
  [[nodiscard]] static std::vector<std::string> method_paths();

  /// Takes over a call of the method at that place in `method_paths`. It never blocks.
  void serve(std::size_t method, const std::shared_ptr<BackendCall>& call);

  /// Refuses new calls, and waits for any room or bundle that is being made. Closing the rooms ends the rest.
  void stop();

 private:
  class Service;
  std::unique_ptr<Service> service_;
};

}  // namespace footfall
