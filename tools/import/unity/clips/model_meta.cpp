#include "tools/import/unity/clips/model_meta.h"

#include <map>

#include <fmt/core.h>
#include <xxhash.h>

namespace footfall::unity {
namespace {

constexpr std::int64_t kNoRig = 0;  // Values of `animationType`.
constexpr std::int64_t kGeneric = 2;
constexpr std::int64_t kHumanoid = 3;

constexpr std::int64_t kCopyFromOther = 2;  // Of `avatarSetup`.

std::optional<std::size_t> clip_with_hash(const std::vector<ModelClip>& clips, std::string ModelClip::*name,
                                          std::int64_t file_id) {
  std::map<std::string, int> seen;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (hashed_clip_id(clips[i].*name, seen[clips[i].*name]++) == file_id) return i;
  }
  return std::nullopt;
}

}  // namespace

bool ModelMeta::has_rig() const {
  return importer_["animationType"].integer(kGeneric) != kNoRig;
}

bool ModelMeta::is_humanoid() const {
  return importer_["animationType"].integer(kGeneric) == kHumanoid;
}

bool ModelMeta::imports_animation() const {
  return has_rig() && importer_["importAnimation"].flag(true);
}

bool ModelMeta::bakes_axes() const {
  return importer_["meshes"]["bakeAxisConversion"].flag();
}

SourceOptions ModelMeta::source_options() const {
  if (!exists()) return {};
  const Node meshes = importer_["meshes"];
  const Node factor = meshes["globalScale"];
  const double scale = factor.finite(1.0);
  if (scale <= 0.0)
    fail_at(factor.place(), "the model's Scale Factor is not above 0; set it in the Model tab");
  SourceOptions options{.fbx = {lists_clips() ? TakeRanges::kUnused : TakeRanges::kDeclared,
                                importer_["animations"]["importAnimatedCustomProperties"].flag()}};
  if (meshes["useFileScale"].flag(!factor.exists())) {
    options.scale = scale;
  } else {
    options.unit = scale;
  }
  return options;
}

std::string ModelMeta::avatar_source() const {
  // The reference stays when the model goes back to an avatar of its own.
  const bool copies = importer_["copyAvatar"].flag() || importer_["avatarSetup"].integer() == kCopyFromOther;
  return copies ? importer_["lastHumanDescriptionAvatarSource"].reference().guid : std::string();
}

std::string ModelMeta::root_node() const {
  return human_description()["rootMotionBoneName"].name();
}

std::string ModelMeta::motion_node() const {
  return importer_["animations"]["motionNodeName"].name();
}

bool ModelMeta::lists_clips() const {
  return !importer_["animations"]["clipAnimations"].empty();
}

std::vector<ModelClip> ModelMeta::clips(const std::string& stem,
                                        const std::vector<std::string>& takes) const {
  std::vector<ModelClip> clips;
  for (const Node fields : importer_["animations"]["clipAnimations"]) {
    clips.push_back({fields["name"].name(), fields["takeName"].name(), fields});
  }
  if (!clips.empty()) return clips;

  for (const std::string& take : takes) clips.push_back({.name = take, .take = take});
  const std::size_t at = stem.find('@');
  if (clips.size() == 1 && at != std::string::npos && at + 1 < stem.size())
    clips[0].name = stem.substr(at + 1);
  return clips;
}

std::optional<std::size_t> ModelMeta::clip_with_id(const std::vector<ModelClip>& clips,
                                                   std::int64_t file_id) const {
  const std::string recorded = recorded_name(file_id);
  for (std::size_t i = 0; i < clips.size() && !recorded.empty(); ++i) {
    if (clips[i].name == recorded || (!clips[i].fields.exists() && clips[i].take == recorded)) return i;
  }
  for (std::size_t i = 0; i < clips.size() && file_id != 0; ++i) {
    if (clips[i].fields["internalID"].integer() == file_id) return i;
  }
  const std::optional<std::size_t> by_name = clip_with_hash(clips, &ModelClip::name, file_id);
  return by_name ? by_name : clip_with_hash(clips, &ModelClip::take, file_id);
}

std::string ModelMeta::recorded_name(std::int64_t file_id) const {
  const std::string id = std::to_string(file_id);
  if (const Node name = importer_["fileIDToRecycleName"][id]; name.exists()) return name.name();
  for (const Node entry : importer_["internalIDToNameTable"]) {
    if (entry["first"]["74"].text() == id) return entry["second"].name();
  }
  return {};
}

std::int64_t hashed_clip_id(const std::string& name, int earlier) {
  const std::string text = fmt::format("Type:AnimationClip->{}{}", name, earlier);
  return static_cast<std::int64_t>(XXH64(text.data(), text.size(), 0));
}

}  // namespace footfall::unity
