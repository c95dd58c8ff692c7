#pragma once

#include <string>
#include <string_view>

#include "shared/asset/error.h"
#include "shared/wire/protocol.h"

namespace footfall {

/// An Error with the status code that a caller is to get. Any other Error is an invalid argument.
class Refusal : public Error {
 public:
  Refusal(StatusCode code, const std::string& message) : Error(message), code_(code) {}

  [[nodiscard]] StatusCode code() const { return code_; }

 private:
  StatusCode code_;
};

inline void require(const Status& status) {
  if (!status.ok()) throw Refusal(status.code, status.message);
}

/// Runs `work`, and gives what it throws as a status.
template <typename Work>
[[nodiscard]] Status status_of(Work&& work) {
  try {
    work();
    return {};
  } catch (const Refusal& refusal) {
    return {refusal.code(), refusal.what()};
  } catch (const Error& error) {
    return {StatusCode::kInvalidArgument, error.what()};
  } catch (const std::exception& fault) {
    return {StatusCode::kInternal, fault.what()};
  }
}

/// Runs `work`, and starts the message of what it throws with the place: `list[index]`.
template <typename Work>
void within(std::string_view list, int index, Work&& work) {
  const Status status = status_of(work);
  if (status.ok()) return;
  throw Refusal(status.code, std::string(list) + "[" + std::to_string(index) + "]: " + status.message);
}

[[nodiscard]] inline Status stopping_status() {
  return {StatusCode::kUnavailable, "the server is shutting down"};
}

}  // namespace footfall
