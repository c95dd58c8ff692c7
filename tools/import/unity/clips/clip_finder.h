#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tools/import/unity/clips/clip_source.h"

namespace footfall::unity {

/// Gathers the clips that references lead to, each once. All that it finds is in `sources`.
class ClipFinder {
 public:
  explicit ClipFinder(Models& models) : models_(models), project_(models.project()) {}

  /// These throw an Error that gives the file, the cause and the mend.
  [[nodiscard]] Index find(const std::string& file, std::int64_t file_id);
  [[nodiscard]] Index find_by_position(const std::string& file, std::size_t position);
  [[nodiscard]] std::vector<std::string> names_in(const std::string& file);

  /// Of the clip that has this name, or is cut from a take that has; or else of the file's first.
  [[nodiscard]] std::size_t position_of(const std::string& file, const std::optional<std::string>& name);

  /// Reads a clip afresh, and does not add it.
  [[nodiscard]] ClipSource read(const std::string& file, std::size_t position);

  /// Empty if it is unknown.
  [[nodiscard]] std::string name_of(const std::string& file, std::int64_t file_id);

  [[nodiscard]] Index add(ClipSource source);

  /// Says in one line which curves of all the clips were passed over.
  void report_unused_curves() const;

  std::vector<ClipSource> sources;

 private:
  [[nodiscard]] const File& asset(const std::string& file);
  [[nodiscard]] std::vector<const Object*> clips_in(const std::string& file);
  [[nodiscard]] std::size_t position_in_model(const Model& model, std::int64_t file_id);

  Models& models_;
  Project& project_;
  std::optional<File> last_anim_;  ///< These run to tens of megabytes, so only one is kept.
  std::map<std::pair<std::string, std::int64_t>, Index> by_id_;
  std::map<std::pair<std::string, std::size_t>, Index> by_position_;  ///< By canonical path.
  std::map<std::string, std::size_t> unused_curves_;                  ///< How many, by property.
};

}  // namespace footfall::unity
