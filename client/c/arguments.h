#pragma once

#include <string>
#include <string_view>

#include <footfall/footfall.h>

#include "client/c/presence.h"
#include "client/c/transport.h"

// What a C caller passes, checked and copied. Each throws an Error that names the argument.

namespace footfall::sdk {

[[nodiscard]] PresenceSettings read_settings(const footfall_options* given);
[[nodiscard]] ServerAddress read_address(const char* address, const footfall_options* given);
[[nodiscard]] Input read_input(const footfall_input* given);
[[nodiscard]] std::string_view read_bytes(const void* bytes, std::size_t size);
[[nodiscard]] Status read_status(std::uint32_t code, const char* message);
[[nodiscard]] double read_time(double now);

/// For text that goes to the server, which could parse no other. Null is empty.
[[nodiscard]] std::string read_utf8(const char* text, std::string_view name);

/// Null is empty.
[[nodiscard]] std::string read_text(const char* text);

}  // namespace footfall::sdk
