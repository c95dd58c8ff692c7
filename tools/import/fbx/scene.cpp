#include "tools/import/fbx/scene.h"

#include <fmt/core.h>

#include "tools/import/source/malformed.h"

namespace footfall::fbx {
namespace {

// A property record holds a name, a type, a label, flags, and then its value.
constexpr std::size_t kFlags = 3;
constexpr std::size_t kValue = 4;

/// Binary files write "Hips\0\1Model", and text files "Model::Hips".
std::string object_name(std::string_view full) {
  const std::size_t binary_mark = full.find(std::string_view("\0\1", 2));
  if (binary_mark != std::string_view::npos) return std::string(full.substr(0, binary_mark));
  const std::size_t text_mark = full.find("::");
  if (text_mark != std::string_view::npos) full.remove_prefix(text_mark + 2);

  constexpr std::string_view kQuote = "&quot;";
  std::string name;
  while (!full.empty()) {
    const bool quote = full.starts_with(kQuote);
    name += quote ? '"' : full.front();
    full.remove_prefix(quote ? kQuote.size() : 1);
  }
  return name;
}

const Record& section(const Record& root, std::string_view name) {
  const Record& found = root[name];
  if (found.exists()) return found;
  throw Malformed(
      fmt::format("the file is truncated, or is not FBX: it has no {} section; export it again", name));
}

}  // namespace

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_(defaults) {
  for (const Record& property : owner["Properties70"].children) own_[property.text(0)] = &property;
}

const Record* Properties::find(std::string_view name) const {
  if (const auto found = own_.find(name); found != own_.end()) return found->second;
  return defaults_ != nullptr ? defaults_->find(name) : nullptr;
}

double Properties::number(std::string_view name, double fallback) const {
  const Record* property = find(name);
  return property != nullptr ? property->number(kValue) : fallback;
}

std::int64_t Properties::integer(std::string_view name, std::int64_t fallback) const {
  const Record* property = find(name);
  return property != nullptr ? property->integer(kValue) : fallback;
}

glm::dvec3 Properties::vector(std::string_view name, double fallback) const {
  const Record* property = find(name);
  if (property == nullptr) return glm::dvec3(fallback);
  return {property->number(kValue), property->number(kValue + 1), property->number(kValue + 2)};
}

std::size_t Properties::choice(std::string_view name, std::size_t count) const {
  const Record* property = find(name);
  if (property == nullptr) return 0;
  const std::int64_t value = property->integer(kValue);
  if (static_cast<std::size_t>(value) >= count)
    property->fail(fmt::format("has the unknown value {}", value));
  return static_cast<std::size_t>(value);
}

bool Properties::is_custom(std::string_view name) const {
  const Record* property = find(name);
  return property != nullptr && property->text(kFlags).find('U') != std::string_view::npos;
}

Scene::Scene(const Record& root) {
  for (const Record& type : root["Definitions"].children) {
    if (type.name == "ObjectType") templates_.emplace(type.text(0), Properties(type["PropertyTemplate"]));
  }

  std::map<std::int64_t, std::size_t> by_id;
  for (const Record& record : section(root, "Objects").children) {
    if (record.values.size() < 3) continue;  // Settings, which some exporters put among the objects.
    by_id.emplace(record.integer(0), objects_.size());
    objects_.push_back({.record = &record,
                        .kind = record.name,
                        .subkind = record.text(2),
                        .name = object_name(record.text(1)),
                        .properties = Properties(record, &templates_[record.name])});
  }
  connect(section(root, "Connections"), by_id);
}

void Scene::connect(const Record& connections, const std::map<std::int64_t, std::size_t>& by_id) {
  for (const Record& connection : connections.children) {
    const std::string_view type = connection.text(0);
    if (type != "OO" && type != "OP") continue;  // The others start at a property, and carry no animation.
    const auto part = by_id.find(connection.integer(1));
    const auto owner = by_id.find(connection.integer(2));
    if (part == by_id.end() || owner == by_id.end()) continue;  // The scene's root has no record.

    const std::string_view property = type == "OP" ? connection.text(3) : "";
    objects_[owner->second].parts.push_back({&objects_[part->second], property});
    objects_[part->second].owners.push_back({&objects_[owner->second], property});
  }
}

std::vector<const Object*> Scene::all(std::string_view kind) const {
  std::vector<const Object*> found;
  for (const Object& object : objects_) {
    if (object.kind == kind) found.push_back(&object);
  }
  return found;
}

}  // namespace footfall::fbx
