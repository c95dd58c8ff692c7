#include "tools/import/unity/clips/models.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/import/mannequin/mannequin.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/human_description.h"

namespace footfall::unity {
namespace {

namespace fs = std::filesystem;

bool is_unreadable_model(const std::string& path) {
  constexpr std::array<std::string_view, 13> kExtensions = {
      ".3ds", ".blend", ".c4d", ".dae", ".dxf", ".jas", ".lxo", ".ma", ".max", ".mb", ".obj", ".skp", ".vrm"};
  return std::ranges::count(kExtensions, lower_case(fs::path(path).extension().string())) > 0;
}

}  // namespace

bool is_model_file(const std::string& path) {
  return is_source_file(path) || is_unreadable_model(path);
}

Models::Models(Project& project, std::function<void(std::string_view)> progress)
    : project_(project), progress_(std::move(progress)) {}

void Models::progress(std::string_view text) const {
  if (progress_) progress_(text);
}

ModelMeta Models::meta_of(const std::string& path) {
  const File* meta = project_.meta_of(path);
  return meta == nullptr ? ModelMeta() : ModelMeta(meta->root()["ModelImporter"]);
}

const Model& Models::open(const std::string& path) {
  std::error_code error;
  const fs::path canonical = fs::canonical(path, error);
  const std::string key = error || path == kMannequin ? path : canonical.string();
  if (const auto known = open_.find(key); known != open_.end()) return known->second;
  if (const auto failed = failures_.find(key); failed != failures_.end()) throw Error(failed->second);
  try {
    return open_.emplace(key, read(path)).first->second;
  } catch (const Error& failure) {
    failures_.emplace(key, failure.what());
    throw;
  }
}

const Model* Models::try_open(const std::string& path) {
  try {
    return &open(path);
  } catch (const Error&) {
    return nullptr;
  }
}

Model Models::read(const std::string& path) {
  if (path == kMannequin) return {.path = path, .file = make_mannequin_source()};
  const ModelMeta meta = meta_of(path);
  std::error_code error;
  if (meta.exists() && !fs::exists(path, error)) {
    fail_at({path}, "its .meta is there, but the model is not; restore it from version control");
  }
  if (is_unreadable_model(path)) {
    fail_at({path},
            fmt::format("this kind of model is not read; export it as {0}.fbx, and rename its .meta to "
                        "{0}.fbx.meta, so that settings and references stay",
                        printable(fs::path(path).stem().string())));
  }
  progress(fmt::format("reading {}", path));
  return {path, meta, open_source(path, meta.source_options())};
}

void Models::report_warnings(const Model& model) const {
  for (const std::string& warning : model.file->warnings) project_.report().warn({model.path}, "", warning);
}

ModelMeta Models::avatar_meta_of(const Model& model) {
  const std::string guid = model.meta.avatar_source();
  const bool keeps_copy = !model.meta.human_description()["human"].empty() || !model.meta.root_node().empty();
  const std::optional<std::string> source = guid.empty() || keeps_copy ? std::nullopt : project_.find(guid);
  return source ? meta_of(*source) : model.meta;
}

std::shared_ptr<const Avatar> Models::avatar_of(const Model& model) {
  std::shared_ptr<const Avatar>& avatar = avatars_[&model];
  if (!avatar) {
    avatar = std::make_shared<const Avatar>(
        model.file->skeleton,
        read_human_description(avatar_meta_of(model).human_description(), model, project_.report()));
  }
  return avatar;
}

}  // namespace footfall::unity
