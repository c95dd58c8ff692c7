#include "client/c/arguments.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <locale>
#include <random>
#include <span>

#include <fmt/core.h>

#include "shared/asset/error.h"

namespace footfall::sdk {
namespace {

// Where the first release's structs end. No caller's is shorter.
constexpr std::size_t kFirstOptionsSize = offsetof(footfall_options, simulated_link) + sizeof(footfall_link);
constexpr std::size_t kFirstInputSize = offsetof(footfall_input, target) + sizeof(std::uint32_t);

constexpr std::size_t kLargestStruct = 4096;  // A larger size was never set.
constexpr std::uint32_t kKnownFlags = FOOTFALL_PREDICT | FOOTFALL_SPECTATE | FOOTFALL_TLS | FOOTFALL_OWN_VIEW;
constexpr std::uint32_t kLastStatusCode = 16;

/// An older caller's struct gets zeros at its end. A newer caller's may have only zeros past the end of ours.
template <typename Struct>
Struct copy_of(const Struct& given, std::size_t first_size, std::string_view name) {
  if (given.size < first_size || given.size > kLargestStruct) {
    throw Error(fmt::format("{0}.size is {1}; set it to sizeof({0})", name, given.size));
  }
  const std::span bytes(reinterpret_cast<const char*>(&given), given.size);
  const std::size_t known = std::min(bytes.size(), sizeof(Struct));
  if (std::ranges::any_of(bytes.subspan(known), [](char byte) { return byte != 0; })) {
    throw Error(fmt::format("{} sets a field that libfootfall {} does not know", name, footfall_version()));
  }
  Struct copy{};
  std::memcpy(&copy, bytes.data(), known);
  return copy;
}

footfall_options copy_of(const footfall_options* given) {
  return given == nullptr ? footfall_options{} : copy_of(*given, kFirstOptionsSize, "footfall_options");
}

JoinOptions read_join(const footfall_options& options) {
  if ((options.flags & ~kKnownFlags) != 0)
    throw Error(fmt::format("unknown flags {:#x}", options.flags & ~kKnownFlags));
  if (options.pose > FOOTFALL_POSE_JOINTS)
    throw Error(fmt::format("{} is not a FOOTFALL_POSE", options.pose));
  if (options.bundles == nullptr && options.bundle_count > 0) throw Error("bundles is NULL");

  JoinOptions join{.room = read_utf8(options.room, "room"),
                   .characters = {read_utf8(options.character, "character")},
                   .pose = static_cast<PoseMode>(options.pose),
                   .view = (options.flags & FOOTFALL_OWN_VIEW) != 0 ? View::kOwn : View::kNearby,
                   .focus = {options.focus.x, options.focus.y, options.focus.z},
                   .predict = (options.flags & FOOTFALL_PREDICT) != 0,
                   .snapshot_interval = std::max(options.snapshot_interval, 1U),
                   .byte_budget = options.byte_budget,
                   .token = read_utf8(options.token, "token"),
                   .player = read_utf8(options.player, "player")};
  if ((options.flags & FOOTFALL_SPECTATE) != 0) {
    join.characters.clear();
    join.predict = false;
  }
  for (const footfall_bundle& bundle : std::span(options.bundles, options.bundle_count)) {
    join.bundles[read_utf8(bundle.character, "character of a bundle")] = bundle.hash;
  }
  return join;
}

/// gRPC would take a missing port for 443, and say only that it could not connect.
bool is_host_and_port(std::string_view address) {
  const std::size_t colon = address.rfind(':');
  if (colon == 0 || colon == std::string_view::npos || address.find('/') != std::string_view::npos)
    return false;
  const char* end = address.data() + address.size();
  std::uint16_t port = 0;
  return std::from_chars(address.data() + colon + 1, end, port).ptr == end && port != 0;
}

}  // namespace

PresenceSettings read_settings(const footfall_options* given) {
  const footfall_options options = copy_of(given);
  if (std::isnan(options.reconnect_seconds)) throw Error("reconnect_seconds is not a number");
  const footfall_link& link = options.simulated_link;
  std::random_device entropy;
  PresenceSettings settings{.join = read_join(options),
                            .cache_folder = read_text(options.cache_folder),
                            .simulated_link = {link.round_trip, link.jitter, link.stall_every, link.stall},
                            .seed = std::uniform_int_distribution<std::uint64_t>()(entropy)};
  if (options.reconnect_seconds != 0.0) settings.reconnect_seconds = options.reconnect_seconds;
  return settings;
}

ServerAddress read_address(const char* address, const footfall_options* given) {
  const footfall_options options = copy_of(given);
  ServerAddress server{.address = read_text(address), .ca_file = read_text(options.ca_file)};
  server.tls = (options.flags & FOOTFALL_TLS) != 0 || !server.ca_file.empty();
  if (!is_host_and_port(server.address)) {
    throw Error(fmt::format("the address '{}' is not HOST:PORT, such as 127.0.0.1:7470", server.address));
  }
  return server;
}

Input read_input(const footfall_input* given) {
  if (given == nullptr) throw Error("the input is NULL");
  const footfall_input from = copy_of(*given, kFirstInputSize, "footfall_input");
  return {.move = {from.move_x, from.move_y},
          .look = from.look,
          .buttons = from.buttons,
          .pitch = from.pitch,
          .axes = std::to_array(from.axes),
          .target = from.target};
}

std::string_view read_bytes(const void* bytes, std::size_t size) {
  if (bytes == nullptr && size > 0) throw Error("the bytes are NULL");
  return {static_cast<const char*>(bytes), size};
}

Status read_status(std::uint32_t code, const char* message) {
  if (code > kLastStatusCode)
    throw Error(fmt::format("{} is not a status code: they run from 0 to {}", code, kLastStatusCode));
  return {static_cast<StatusCode>(code), read_text(message)};
}

double read_time(double now) {
  if (!std::isfinite(now)) throw Error("the time is not a finite number of seconds");
  return now;
}

std::string read_utf8(const char* text, std::string_view name) {
  std::string bytes = read_text(text);
  const std::u8string units(bytes.begin(), bytes.end());
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::mbstate_t state{};
  if (utf8.length(state, units.data(), units.data() + units.size(), units.size()) != std::ssize(units)) {
    throw Error(fmt::format("the {} is not UTF-8", name));
  }
  return bytes;
}

std::string read_text(const char* text) {
  return text == nullptr ? "" : text;
}

}  // namespace footfall::sdk
