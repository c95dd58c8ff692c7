#include "tools/import/humanoid/human_footage.h"

#include <algorithm>
#include <utility>

#include "tools/import/humanoid/stance.h"

namespace footfall {
namespace {

class PosedFile final : public SourceFile {
 public:
  PosedFile(const Footage& source, std::function<LocalPose(double)> pose_at)
      : source_(source.file), take_(source.take), pose_at_(std::move(pose_at)) {
    takes = {source_ ? source_->takes[take_] : Take{.end = source.end, .frame_rate = source.frame_rate}};
  }

  void sample(std::size_t /*take*/, double seconds, std::span<Transform> locals) const override {
    std::ranges::copy(pose_at_(seconds), locals.begin());
  }

  void sample_curves(std::size_t /*take*/, double seconds, std::span<float> values) const override {
    if (source_) source_->sample_curves(take_, seconds, values);
  }

 private:
  std::shared_ptr<const SourceFile> source_;
  std::size_t take_;
  std::function<LocalPose(double)> pose_at_;
};

}  // namespace

Footage human_footage(const Footage& source, std::shared_ptr<const Avatar> avatar,
                      std::vector<AnimatedChannels> animated, std::function<LocalPose(double)> pose_at,
                      std::function<double(double)> feet_at) {
  auto file = std::make_shared<PosedFile>(source, std::move(pose_at));
  file->skeleton = avatar->skeleton();
  file->takes.front().animated = std::move(animated);
  Footage footage{
      .file = std::move(file), .start = source.start, .end = source.end, .frame_rate = source.frame_rate};
  footage.anchor = [avatar = std::move(avatar), feet_at = std::move(feet_at)](double time,
                                                                              const LocalPose& pose) {
    const Stance stance(*avatar, pose);
    return Anchor{stance.centre_of_mass(), stance.orientation(),
                  feet_at ? feet_at(time) : stance.lowest_sole()};
  };
  return footage;
}

}  // namespace footfall
