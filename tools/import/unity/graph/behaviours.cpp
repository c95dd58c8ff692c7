#include "tools/import/unity/graph/behaviours.h"

#include <filesystem>

#include <fmt/format.h>

#include "tools/import/source/names.h"

namespace footfall::unity {

std::vector<std::string> Behaviours::read(const File& from, const Node& list, const std::string& subject) {
  std::vector<std::string> names;
  for (const Node item : list) {
    const Asset behaviour =
        follow(project_, from, item, ClassId::kMonoBehaviour, subject, "a behaviour is left out");
    if (behaviour) names.push_back(name_of(behaviour));
  }
  names_.insert(names.begin(), names.end());
  return names;
}

void Behaviours::report(const Place& place) const {
  if (names_.empty()) return;
  project_.report().ignore(
      place, "state behaviours",
      fmt::format("C# does not run here; the enter and exit notifications of their states name them: {}",
                  fmt::join(names_, ", ")));
}

std::string Behaviours::name_of(const Asset& behaviour) const {
  const Reference script = behaviour["m_Script"].reference();
  const std::filesystem::path source = script.guid.empty() ? "" : project_.find(script.guid).value_or("");
  if (lower_case(source.extension().string()) == ".cs") return printable(source.stem().string());

  // Such as "Assembly-CSharp::Game.Attack".
  const std::string identifier = behaviour["m_EditorClassIdentifier"].name();
  std::string name = identifier.substr(identifier.find_last_of(":.") + 1);
  if (name.empty()) name = behaviour["m_Name"].name();
  if (!name.empty()) return name;

  // A library's classes share its guid, and differ in their file ids.
  constexpr std::int64_t kLoneScript = 11'500'000;
  name = source.empty() ? "Script_" + script.guid.substr(0, 8) : printable(source.stem().string());
  return script.file_id == kLoneScript
             ? name
             : fmt::format("{}_{:08x}", name, static_cast<std::uint32_t>(script.file_id));
}

}  // namespace footfall::unity
