#include "tools/simulate/script.h"

#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "shared/asset/error.h"
#include "tools/simulate/commands.h"

namespace footfall::simulation {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::size_t kMaxNesting = 8;  // A script needs four levels, and copying JSON recurses.
constexpr double kLastTick = 1e15;      // Doubles count exactly this far.

/// The library's message, less its own numbering and its idea of the place.
std::string cause_of(const Json::exception& error) {
  const std::string_view text = error.what();
  const std::size_t dash = text.find(" - ");
  const std::string_view cause = text.substr(dash != std::string_view::npos ? dash + 3 : text.find("] ") + 2);
  return std::string(cause.substr(0, cause.find("; last read")));
}

Json parse_line(std::string_view line, const std::string& place) {
  std::vector<std::set<std::string>> open_objects;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (static_cast<std::size_t>(depth) > kMaxNesting) throw Error(place + ": this is nested too deeply");
    if (event == Json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event == Json::parse_event_t::key && !open_objects.back().insert(parsed.get<std::string>()).second) {
      throw Error(fmt::format("{}: {} is given twice", place, parsed.dump()));
    }
    return true;
  };
  try {
    return Json::parse(line, watch);
  } catch (const Json::parse_error& error) {
    throw Error(fmt::format("{}:{}: not valid JSON: {}; a script has one whole JSON object on each line",
                            place, error.byte, cause_of(error)));
  } catch (const Json::exception& error) {
    throw Error(fmt::format("{}: {}", place, cause_of(error)));
  }
}

void add_line(const Value& line, const Archetype& archetype, Script& script) {
  std::vector<std::string> keys = command_names();
  keys.insert(keys.begin(), "tick");
  line.allow(keys);
  const auto tick = static_cast<std::int64_t>(line.at("tick").whole_number(0, kLastTick));
  for (const auto& [key, value] : line.members()) {
    if (key != "tick") script.emplace(tick, read_command(key, value, archetype));
  }
}

}  // namespace

Script read_script(std::string_view text, std::string_view file, const Archetype& archetype) {
  Script script;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    if (line.find_first_not_of(" \t") == std::string_view::npos) continue;

    const std::string place = fmt::format("{}:{}", file, number);
    const Json json = parse_line(line, place);
    add_line(Value(json, place), archetype, script);
  }
  return script;
}

}  // namespace footfall::simulation
