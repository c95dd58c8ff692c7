#include "tools/import/bvh/read_bvh.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "tools/import/bvh/parse.h"
#include "tools/import/source/names.h"

namespace footfall {
namespace bvh {
namespace {

struct Unit {
  std::string_view name;
  double metres = 1.0;
};

constexpr std::array<Unit, 5> kUsualUnits = {{{"centimetres", 0.01},
                                              {"metres", 1.0},
                                              {"millimetres", 0.001},
                                              {"inches", 0.0254},
                                              {"the CMU database's units", 0.0254 / 0.45}}};

constexpr double kHumanReach = 2.3;  ///< Metres along the bones from a toe to a fingertip.

/// The longest way along the bones from one tip to another. Unlike a height, it is the same in any rest pose.
double longest_reach(const Document& document) {
  std::vector<double> below(document.bones.size());  // The longest way down from each joint.
  double between_tips = 0.0;
  for (std::size_t joint = below.size(); joint-- > 0;) {
    below[joint] = std::max(below[joint], document.bones[joint].tip);
    const auto& parent = document.nodes[joint].parent;
    if (!parent) continue;
    const double branch = below[joint] + glm::length(document.bones[joint].offset);
    if (below[*parent] > 0.0) between_tips = std::max(between_tips, below[*parent] + branch);
    below[*parent] = std::max(below[*parent], branch);
  }
  return between_tips > 0.0 ? between_tips : below.front();
}

/// The usual unit that makes the skeleton most nearly the size of a person.
double guess_unit(const Document& document, std::vector<std::string>& warnings) {
  const double reach = longest_reach(document);
  const auto misfit = [&](const Unit& unit) {
    return reach > 0.0 ? std::abs(std::log(reach * unit.metres / kHumanReach)) : 0.0;
  };
  const Unit& unit = *std::ranges::min_element(kUsualUnits, {}, misfit);
  warnings.push_back(
      fmt::format("BVH has no unit, so {} ({:.5g} m each) were guessed from the skeleton's size; set the "
                  "unit if that is wrong",
                  unit.name, unit.metres));
  return unit.metres;
}

AnimatedChannels animated_channels(const Bone& bone) {
  const auto has = [&](Channel::Kind kind) {
    return std::ranges::count(bone.channels, kind, &Channel::kind) > 0;
  };
  return {has(Channel::Kind::kPosition), has(Channel::Kind::kRotation), has(Channel::Kind::kScale)};
}

class BvhFile final : public SourceFile {
 public:
  BvhFile(Document document, std::string_view take_name, std::optional<double> unit)
      : document_(std::move(document)), unit_(unit ? *unit : guess_unit(document_, warnings)) {
    skeleton = build_hierarchy(document_.nodes).skeleton;
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      skeleton[joint].rest.translation = document_.bones[joint].offset * unit_;
    }
    if (document_.frames > document_.declared_frames) {
      warnings.push_back(fmt::format("the file declares {} frames and has {}; all were read",
                                     document_.declared_frames, document_.frames));
    }
    if (document_.frames == 0) return;

    Take take{.name = printable(take_name),
              .end = static_cast<double>(document_.frames - 1) / document_.frame_rate,
              .frame_rate = document_.frame_rate};
    for (const Bone& bone : document_.bones) take.animated.push_back(animated_channels(bone));
    takes.push_back(std::move(take));
  }

  void sample(std::size_t /*take*/, double seconds, std::span<Transform> locals) const override {
    const std::size_t last = document_.frames - 1;
    const double position = std::clamp(seconds * document_.frame_rate, 0.0, static_cast<double>(last));
    const auto frame = static_cast<std::size_t>(position);
    const auto fraction = static_cast<float>(position - static_cast<double>(frame));
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
      const Transform from = at_frame(document_.bones[joint], frame);
      const Transform to = fraction > 0.0f ? at_frame(document_.bones[joint], frame + 1) : from;
      locals[joint] = {from.translation + fraction * (to.translation - from.translation),
                       glm::normalize(glm::slerp(from.rotation, to.rotation, fraction)),
                       from.scale + fraction * (to.scale - from.scale)};
    }
  }

 private:
  /// A position channel replaces the offset on its axis. The first rotation listed is the outermost.
  [[nodiscard]] Transform at_frame(const Bone& bone, std::size_t frame) const {
    glm::dvec3 position = bone.offset;
    glm::dquat rotation(1.0, 0.0, 0.0, 0.0);
    glm::dvec3 scale(1.0);
    std::size_t column = frame * document_.columns + bone.first_column;
    for (const Channel& channel : bone.channels) {
      const double value = document_.values[column++];
      switch (channel.kind) {
        case Channel::Kind::kPosition: position[channel.axis] = value; break;
        case Channel::Kind::kScale: scale[channel.axis] = value; break;
        case Channel::Kind::kRotation:
          rotation *= glm::angleAxis(glm::radians(value), glm::dmat3(1.0)[channel.axis]);
          break;
      }
    }
    return {position * unit_, glm::quat(rotation), scale};
  }

  Document document_;
  double unit_;  ///< Metres.
};

}  // namespace
}  // namespace bvh

std::unique_ptr<SourceFile> read_bvh(std::string_view text, std::string_view take_name,
                                     std::optional<double> unit) {
  return std::make_unique<bvh::BvhFile>(bvh::parse(text), take_name, unit);
}

}  // namespace footfall
