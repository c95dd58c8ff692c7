#pragma once

#include <cstdint>
#include <string>

namespace footfall {

/// Sends JSON to the REST API of Agones's sidecar, on loopback. Gives why that failed, or nothing if the
/// answer was a success. It takes a second at most.
[[nodiscard]] std::string call_sidecar(std::uint16_t port, const std::string& method, const std::string& path,
                                       const std::string& json);

}  // namespace footfall
