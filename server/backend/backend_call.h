#pragma once

#include <functional>
#include <optional>
#include <string>

#include "shared/wire/protocol.h"

namespace footfall {

/// One call to the Backend service as the service sees it: serialised messages, over any transport.
/// Any thread may start an operation, once the one before has completed. None blocks, and callbacks run on
/// the transport's thread.
class BackendCall {
 public:
  virtual ~BackendCall() = default;

  /// `received` is given the next request, or nothing if the caller has finished sending or has gone.
  virtual void read(std::function<void(std::optional<std::string>)> received) = 0;

  /// `written` runs when the transport has room for another response, and never if the caller has gone.
  virtual void write(const std::string& response, std::function<void()> written) = 0;

  /// Moves work from the calling thread to the transport's.
  virtual void defer(std::function<void()> task) = 0;

  /// The last operation.
  virtual void finish(const Status& status) = 0;
};

}  // namespace footfall
