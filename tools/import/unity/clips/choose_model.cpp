#include "tools/import/unity/clips/choose_model.h"

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/paths.h"

namespace footfall::unity {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostCandidates = 12;  // A project has thousands of models, and each costs a read.
constexpr std::size_t kMostSettings = 1000;  // Likewise for their .meta files, which can be large.
constexpr double kLeastFit = 0.5;            // The share of the clips' paths that a model has.
constexpr double kGoodFit = 0.9;

struct Candidate {
  std::string path;
  std::ptrdiff_t nearness = 0;  ///< How many folders it shares with the controller.
  bool lists_clips = false;     ///< Such a file more often holds a clip than a character.
};

bool is_present(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

fs::path plain(const std::string& path) {
  std::error_code error;
  return fs::absolute(path, error).lexically_normal();
}

class Chooser {
 public:
  Chooser(std::span<const ClipSource> clips, Models& models) : models_(models), project_(models.project()) {
    humanoid_ = std::ranges::any_of(clips, &ClipSource::is_humanoid);
    for (const ClipSource& clip : clips) {
      if (humanoid_ ? clip.is_humanoid() : !clip.paths().empty()) clips_.push_back(&clip);
    }
    // A clip that a character file brings may be from any rig.
    if (!std::ranges::all_of(clips_, &ClipSource::keeps_name))
      std::erase_if(clips_, [](const ClipSource* clip) { return clip->keeps_name; });
  }

  ModelChoice choose() {
    if (const std::optional<ModelChoice> named = avatar_source()) return *named;
    if (const Model* whole = only_file(); whole != nullptr && whole->file->skinned) return {whole};
    if (const Model* nearest = humanoid_ ? nearest_humanoid() : nullptr) return {nearest};
    if (const Model* fitting = best_fit()) return {fitting};
    return stand_in();
  }

 private:
  /// The model whose avatar a clip's file copies, or that `Model@Clip.fbx` names.
  [[nodiscard]] std::optional<std::string> source_of(const Model& file) {
    if (const std::string guid = file.meta.avatar_source(); !guid.empty()) {
      const std::optional<std::string> path = project_.find(guid);
      if (path && is_model_file(*path)) return path;
      if (!path && lost_source_.empty()) lost_source_ = project_.why_missing(guid);
    }
    fs::path named(file.path);
    const std::string stem = named.stem().string();
    if (stem.find('@') == std::string::npos) return std::nullopt;
    named.replace_filename(stem.substr(0, stem.find('@')) + named.extension().string());
    return is_present(named.string()) ? std::optional(named.string()) : std::nullopt;
  }

  std::optional<ModelChoice> avatar_source() {
    std::map<std::string, std::vector<const Model*>> users;
    for (const ClipSource* clip : clips_) {
      const std::optional<std::string> source =
          clip->model != nullptr ? source_of(*clip->model) : std::nullopt;
      if (source) users[*source].push_back(clip->model);
    }
    if (users.empty()) return std::nullopt;
    const auto& [path, files] =
        *std::ranges::max_element(users, {}, [](const auto& entry) { return entry.second.size(); });
    for (const auto& [other, unused] : users) {
      if (other != path) others_.push_back(other);
    }
    try {
      const Model& model = models_.open(path);
      if (!others_.empty() || 2 * files.size() < clips_.size()) {
        warn(fmt::format("the model is taken to be {}, whose avatar {} of its {} clips use", path,
                         files.size(), clips_.size()));
      }
      return ModelChoice{&model};
    } catch (const Error& error) {
      warn(fmt::format("it runs on the skeleton of {}, as its model cannot be read ({})", files.front()->path,
                       error.what()));
      return ModelChoice{files.front(), true};
    }
  }

  /// The file that holds every clip, if one does.
  [[nodiscard]] const Model* only_file() const {
    const Model* first = clips_.empty() ? nullptr : clips_.front()->model;
    return std::ranges::all_of(clips_, [&](const ClipSource* clip) { return clip->model == first; })
               ? first
               : nullptr;
  }

  /// Whether its settings suit the clips, and are not those of a file that only holds animation.
  [[nodiscard]] bool may_be_character(const std::string& path) const {
    try {
      const ModelMeta meta = models_.meta_of(path);
      return (humanoid_ ? meta.is_humanoid() : meta.has_rig()) && meta.avatar_source().empty();
    } catch (const Error&) {
      return false;  // A broken file that nothing refers to is no concern of this character's.
    }
  }

  /// The nearest first.
  [[nodiscard]] std::vector<Candidate> find_characters() const {
    const fs::path home = plain(project_.file()).parent_path();
    std::vector<Candidate> all;
    for (std::string& path : project_.assets_ending(".fbx")) {
      if (stem_of(path).find('@') != std::string::npos || !is_present(path)) continue;
      const fs::path folder = plain(path).parent_path();
      const auto fork = std::mismatch(home.begin(), home.end(), folder.begin(), folder.end()).first;
      all.push_back({std::move(path), std::distance(home.begin(), fork)});
    }
    std::ranges::stable_sort(all, std::greater(), &Candidate::nearness);
    all.resize(std::min(all.size(), kMostSettings));
    std::erase_if(all, [&](const Candidate& candidate) { return !may_be_character(candidate.path); });
    for (Candidate& candidate : all) candidate.lists_clips = models_.meta_of(candidate.path).lists_clips();
    return all;
  }

  [[nodiscard]] std::vector<Candidate> candidates(bool with_clips) {
    if (!characters_) characters_ = find_characters();
    std::vector<Candidate> chosen;
    for (const Candidate& candidate : *characters_) {
      if (candidate.lists_clips == with_clips && chosen.size() < kMostCandidates) chosen.push_back(candidate);
    }
    return chosen;
  }

  /// Humanoid clips suit any humanoid, so only its place in the project tells which one is meant.
  const Model* nearest_humanoid() {
    std::vector<const Model*> nearest;
    std::ptrdiff_t nearness = 0;
    for (const bool with_clips : {false, true}) {
      if (!nearest.empty()) break;
      for (const Candidate& candidate : candidates(with_clips)) {
        if (candidate.nearness < nearness) {
          others_.push_back(candidate.path);
        } else if (const Model* model = models_.try_open(candidate.path);
                   model != nullptr && model->file->skinned) {
          nearest.push_back(model);
          nearness = candidate.nearness;
        }
      }
    }
    if (nearest.size() == 1) {
      warn_of_no_model(fmt::format("the nearest humanoid, {}", nearest.front()->path));
      return nearest.front();
    }
    for (const Model* model : std::views::reverse(nearest)) others_.insert(others_.begin(), model->path);
    return nullptr;
  }

  const Model* best_fit() {
    std::set<std::string> paths;
    for (const ClipSource* clip : clips_) {
      for (std::string& path : clip->paths()) paths.insert(std::move(path));
    }
    if (paths.empty()) return nullptr;

    struct Fit {
      const Model* model;
      double share;
    };
    std::vector<Fit> fits;
    const auto is_good = [](const Fit& fit) { return fit.share >= kGoodFit && fit.model->file->skinned; };
    for (const bool with_clips : {false, true}) {
      if (std::ranges::any_of(fits, is_good)) break;
      for (const Candidate& candidate : candidates(with_clips)) {
        const Model* model = models_.try_open(candidate.path);
        if (model == nullptr) continue;
        const auto found = std::ranges::count_if(
            paths, [&](const std::string& path) { return joint_at(model->file->skeleton, path) != kNone; });
        const double share = static_cast<double>(found) / static_cast<double>(paths.size());
        if (share > kLeastFit) fits.push_back({model, share});
      }
    }
    if (fits.empty()) return nullptr;
    std::ranges::stable_sort(fits, std::greater(),
                             [&](const Fit& fit) { return std::pair(is_good(fit), fit.share); });
    const Fit& best = fits.front();
    std::erase(others_, best.model->path);
    for (const Fit& rival : std::span(fits).subspan(1)) {
      const bool listed = std::ranges::count(others_, rival.model->path) > 0;
      if (!listed && is_good(rival) == is_good(best)) others_.push_back(rival.model->path);
    }
    if (!lost_source_.empty()) {
      warn_of_no_model(best.model->path);
    } else if (!others_.empty() || best.share < kGoodFit) {
      warn(fmt::format("it runs on {}, which has {:.0f}% of the nodes that its clips name", best.model->path,
                       100.0 * best.share));
    }
    return best.model;
  }

  ModelChoice stand_in() {
    const Model* richest = nullptr;
    const auto richness = [](const Model* model) {
      return std::pair(model->file->skinned, model->file->skeleton.size());
    };
    for (const ClipSource* clip : clips_) {
      if (clip->model != nullptr && (richest == nullptr || richness(clip->model) > richness(richest)))
        richest = clip->model;
    }
    if (richest != nullptr) {
      warn_of_no_model(fmt::format("the skeleton of {}", richest->path));
    } else if (humanoid_) {
      warn_of_no_model("a humanoid of ordinary build");
    }
    return {richest, true};
  }

  void warn_of_no_model(const std::string& stand_in) const {
    warn(lost_source_.empty()
             ? fmt::format("its clips name no model, so it runs on {}", stand_in)
             : fmt::format("it runs on {}, as its model is missing ({})", stand_in, lost_source_));
  }

  void warn(const std::string& choice) const {
    const std::string others =
        others_.empty() ? "" : fmt::format(" (candidates: {})", listed_briefly(others_));
    project_.report().warn({project_.file()}, "",
                           fmt::format("{}; name the model with --model{}", choice, others));
  }

  Models& models_;
  Project& project_;
  bool humanoid_ = false;
  std::vector<const ClipSource*> clips_;  ///< Those that have a say: the humanoid ones, if there are any.
  std::vector<std::string> others_;       ///< Models that might have been meant.
  std::string lost_source_;               ///< Why the model whose avatar the clips copy was not found.
  std::optional<std::vector<Candidate>> characters_;
};

}  // namespace

ModelChoice choose_model(std::span<const ClipSource> clips, Models& models) {
  return Chooser(clips, models).choose();
}

}  // namespace footfall::unity
