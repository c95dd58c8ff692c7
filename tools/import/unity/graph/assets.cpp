#include "tools/import/unity/graph/assets.h"

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall::unity {

Address address_of(Project& project, const File& from, const Node& reference) {
  const Reference target = reference.reference();
  Address address{.guid = target.guid, .file_id = target.file_id};
  if (address.guid.empty()) address.guid = project.guid_of(from.path());
  if (address.guid.empty()) address.path = from.path();
  return address;
}

std::optional<std::string> path_of(Project& project, const Address& address) {
  return address.guid.empty() ? address.path : project.find(address.guid);
}

Lookup look_up(Project& project, const File& from, const Node& reference) {
  const Reference target = reference.reference();
  if (target.is_null()) return {};
  const File* file = &from;
  if (!target.guid.empty()) {
    const std::optional<std::string> path = project.find(target.guid);
    if (!path) return {.missing = project.why_missing(target.guid, target.file_id)};
    try {
      file = &project.open(*path);
    } catch (const Error& error) {
      return {.missing = error.what()};
    }
  }
  if (const Object* object = file->find(target.file_id)) return {.asset = {file, object}};
  return {.missing = fmt::format("{} holds no object {}; assign another in Unity",
                                 file == &from ? "this file" : file->path(), target.file_id)};
}

Asset follow(Project& project, const File& from, const Node& reference, ClassId class_id,
             const std::string& subject, std::string_view outcome) {
  Lookup found = look_up(project, from, reference);
  if (found.asset && found.asset.object->class_id == class_id) return found.asset;
  if (found.asset) {
    found.missing = fmt::format("it refers to an object of the wrong class, {}; assign another in Unity",
                                excerpt(found.asset.object->fields.key()));
  }
  if (!found.missing.empty()) {
    project.report().missing(reference.place(), subject, fmt::format("{}: {}", outcome, found.missing));
  }
  return {};
}

float read_setting(Report& report, const Node& field, const std::string& subject, float usual) {
  const double value = field.number(usual);
  if (is_plausible(value)) return static_cast<float>(value);
  report.warn(field.place(), subject,
              fmt::format("{} is {}, and is taken as {}", field.key(), field.text(), usual));
  return usual;
}

std::string subject_of(std::string_view kind, std::string_view name) {
  return fmt::format("{} '{}'", kind, name);
}

}  // namespace footfall::unity
