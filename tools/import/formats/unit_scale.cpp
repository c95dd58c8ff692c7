#include "tools/import/formats/unit_scale.h"

#include <algorithm>

namespace footfall {
namespace {

/// The power of ten that a scale is, or 1.
float unit_factor(const glm::vec3& scale) {
  for (const float power : {0.001f, 0.01f, 0.1f, 10.0f, 100.0f, 1000.0f}) {
    if (glm::length(scale / power - 1.0f) < 1e-4f) return power;
  }
  return 1.0f;
}

class FoldedFile final : public SourceFile {
 public:
  FoldedFile(std::unique_ptr<SourceFile> file, std::vector<float> factors, float scale)
      : SourceFile(*file), file_(std::move(file)), scale_(scale) {
    folded_scales = std::move(factors);
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) fold(joint, skeleton[joint].rest);
  }

  void sample(std::size_t take, double seconds, std::span<Transform> locals) const override {
    file_->sample(take, seconds, locals);
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) fold(joint, locals[joint]);
  }

  void sample_curves(std::size_t take, double seconds, std::span<float> values) const override {
    file_->sample_curves(take, seconds, values);
  }

 private:
  void fold(std::size_t joint, Transform& local) const {
    local.translation *= scale_;
    fold_unit_scale(folded_scales[joint], skeleton[joint].parent == kNone, local);
  }

  std::unique_ptr<SourceFile> file_;
  float scale_;
};

}  // namespace

void fold_unit_scale(float folded, bool is_top, Transform& local) {
  if (is_top) {
    local.scale /= folded;
  } else {
    local.translation *= folded;
  }
}

std::unique_ptr<SourceFile> fold_unit_scales(std::unique_ptr<SourceFile> file, float scale) {
  std::vector<float> factors;
  factors.reserve(file->skeleton.size());
  for (const Joint& joint : file->skeleton) {
    factors.push_back(joint.parent == kNone ? unit_factor(joint.rest.scale) : factors[joint.parent]);
  }
  if (scale == 1.0f && std::ranges::all_of(factors, [](float factor) { return factor == 1.0f; })) return file;
  return std::make_unique<FoldedFile>(std::move(file), std::move(factors), scale);
}

}  // namespace footfall
