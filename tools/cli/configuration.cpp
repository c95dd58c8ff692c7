#include "tools/cli/configuration.h"

#include <algorithm>
#include <cstdlib>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <unistd.h>

#include "tools/cli/common_options.h"
#include "tools/import/source/find_file.h"
#include "tools/import/yaml/file.h"

namespace footfall {
namespace {

namespace fs = std::filesystem;

constexpr int kFileVersion = 1;
constexpr std::string_view kPrefix = "FOOTFALL_";

std::string key_of(const Option& option) {
  std::string key = option.name() == "CHARACTER" ? "characters" : option.name();
  std::ranges::replace(key, '-', '_');
  return key;
}

std::string variable_of(const std::string& key) {
  return std::string(kPrefix) + absl::AsciiStrToUpper(key);
}

/// A secret's own text in the environment outranks a file that the configuration names.
bool is_secret_in_environment(const std::string& key) {
  return (key == "key_file" && std::getenv(kKeysVariable) != nullptr) ||
         (key == "backend_secret_file" && std::getenv(kBackendSecretVariable) != nullptr);
}

bool is_path(const Option& option, const std::string& value) {
  if (option.has_type("LEVEL")) return value != "flat" && value != "demo";
  if (key_of(option) == "characters") return value != "mannequin";
  return option.has_type("FILE") || option.has_type("DIR");
}

/// Whoever opens a path that is not there says so, or makes it.
std::string path_from(const fs::path& folder, std::string path) {
  try {
    return find_file(folder, path).string();
  } catch (const Error&) {
    std::ranges::replace(path, '\\', '/');
    return (folder / path).string();
  }
}

yaml::Value read_configuration(const fs::path& path, const std::vector<std::string>& keys) {
  if (path.empty()) return {};
  yaml::Value file = yaml::read(path);
  yaml::check_version(file, kFileVersion);
  for (const yaml::Value& entry : file.entries()) {
    if (entry.key != "version" && std::ranges::find(keys, entry.key) == keys.end())
      entry.key_node().fail(unknown_name("setting", entry.key, keys));
  }
  return file;
}

void supply_from_file(Option& option, const yaml::Value& entry, const fs::path& folder) {
  std::vector<std::string> values;
  for (const yaml::Value& item : option.is_list() ? entry.one_or_more() : std::span(&entry, 1)) {
    const std::string& text = item.text();
    values.push_back(!text.empty() && is_path(option, text) ? path_from(folder, text) : text);
  }
  try {
    if (!values.empty()) option.supply(values);
  } catch (const Error& error) {
    entry.fail(fmt::format("{}: {}", entry.key, error.what()));
  }
}

void supply_from_variable(Option& option, const std::string& variable, const std::string& text) {
  try {
    if (text.empty()) throw Error("it is empty; unset it, or give it a value");
    std::vector<std::string> values{text};
    if (option.is_list()) values = absl::StrSplit(text, ',');
    if (option.is_list())
      std::ranges::for_each(values, [](std::string& each) { absl::StripAsciiWhitespace(&each); });
    option.supply(values);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", variable, error.what()));
  }
}

/// Only for a likely slip, since others use the prefix too: Kubernetes does, for a service named footfall.
std::vector<std::string> misspelt_variables(std::vector<std::string> keys) {
  keys.insert(keys.end(), {"config", "keys", "backend_secret"});
  std::vector<std::string> warnings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    const std::string variable(assignment.substr(0, assignment.find('=')));
    if (!variable.starts_with(kPrefix)) continue;
    const std::string key = absl::AsciiStrToLower(variable.substr(kPrefix.size()));
    const std::string* near = closest_name(key, keys);
    if (near == nullptr && key.ends_with("_seconds"))
      near = closest_name(key.substr(0, key.rfind('_')), keys);
    if (key == "log_level") near = closest_name("verbose", keys);
    if (near != nullptr && variable_of(*near) != variable)
      warnings.push_back(fmt::format("{} is not read; did you mean {}?", variable, variable_of(*near)));
  }
  return warnings;
}

}  // namespace

Configuration configure(const std::vector<Option>& options, const fs::path& file) {
  std::vector<std::string> keys;
  std::ranges::transform(options, std::back_inserter(keys), key_of);
  const yaml::Value saved = read_configuration(file, keys);

  Configuration configuration{.warnings = misspelt_variables(keys)};
  for (Option option : options) {
    const std::string key = key_of(option);
    const std::string variable = variable_of(key);
    const char* text = std::getenv(variable.c_str());
    const yaml::Value* entry = is_secret_in_environment(key) ? nullptr : saved.find(key);
    std::string source = "flag";
    if (!option.given() && text != nullptr) {
      supply_from_variable(option, variable, text);
      source = variable;
    } else if (!option.given() && entry != nullptr) {
      supply_from_file(option, *entry, file.parent_path());
      source = fmt::format("{}:{}", file.string(), entry->key_place.line);
    }
    if (option.given()) configuration.settings.push_back({key, option.values(), source});
  }
  return configuration;
}

}  // namespace footfall
