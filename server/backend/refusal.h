#pragma once

#include <span>
#include <string>
#include <string_view>

#include "server/backend/limits.h"
#include "server/world/entity_commands.h"
#include "shared/asset/suggest.h"

// Between statuses and exceptions. A Refusal has its own code, and any other Error is an invalid argument.

namespace footfall {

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
    return {refusal.code, refusal.what()};
  } catch (const Error& error) {
    return {StatusCode::kInvalidArgument, error.what()};
  } catch (const std::exception& fault) {
    return {StatusCode::kInternal, fault.what()};
  } catch (...) {
    return {StatusCode::kInternal, "something that is no std::exception"};
  }
}

/// Runs `work`, and starts the message of what it throws with the place: `list[index]`.
template <typename Work>
void within(std::string_view list, int index, Work&& work) {
  const Status status = status_of(work);
  if (status.ok()) return;
  throw Refusal(status.code, std::string(list) + "[" + std::to_string(index) + "]: " + status.message);
}

/// For a room or a bundle that is not among those `known`.
[[nodiscard]] inline Status not_found(const std::string& kind, const std::string& name,
                                      std::span<const std::string> known) {
  if (known.size() > kMaxSuggestedNames)
    return {StatusCode::kNotFound, "unknown " + kind + " '" + name + "'"};
  return {StatusCode::kNotFound, unknown_name(kind, name, known)};
}

[[nodiscard]] inline Status stopping_status() {
  return {StatusCode::kUnavailable, "the server is shutting down"};
}

}  // namespace footfall
