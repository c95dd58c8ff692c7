#pragma once

#include <string>

#include "shared/asset/error.h"

namespace footfall {

/// The message of the Error that `action` throws, or "no error".
template <typename Action>
[[nodiscard]] std::string error_text(Action&& action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace footfall
