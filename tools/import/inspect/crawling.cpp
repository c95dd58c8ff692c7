#include "tools/import/inspect/crawling.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "shared/math/elementary.h"
#include "tools/import/bake/measure.h"

namespace footfall {
namespace {

/// At this ratio of lengths, an even blend of an idle and a walk has half of the speed that it should.
constexpr double kMostLengthRatio = 3.0;

// Less than both of these is an idle's creep.
constexpr double kLeastSpeed = 0.05;
constexpr double kLeastTurnRate = to_radians(5.0);

struct Timed {
  Index clip = kNone;
  double seconds = 0.0;
};

/// The extremes among a motion's clips, as it plays them.
struct Lengths {
  Timed longest;
  Timed shortest_moving{.seconds = std::numeric_limits<double>::infinity()};
};

Lengths lengths_of(Index index, const Clip& clip) {
  const Timed timed{index, clip.seconds > 0.0 ? clip.seconds : 1.0};
  const Travel travel = measure_travel(clip);
  Lengths lengths{.longest = timed};
  if (travel.speed > kLeastSpeed || std::abs(travel.turn_rate) > kLeastTurnRate)
    lengths.shortest_moving = timed;
  return lengths;
}

Lengths lengths_of(const BlendChild& child, const std::vector<Lengths>& motions) {
  if (child.motion == kNone) return {};
  Lengths lengths = motions[child.motion];
  lengths.longest.seconds /= std::abs(child.time_scale);
  lengths.shortest_moving.seconds /= std::abs(child.time_scale);
  return lengths;
}

/// Two children are neighbours if no other lies in the circle that has them at the ends of its diameter.
bool are_neighbours(const Motion& tree, const BlendChild& a, const BlendChild& b) {
  return std::ranges::none_of(tree.children, [&](const BlendChild& other) {
    return glm::dot(a.position - other.position, b.position - other.position) < 0.0f;
  });
}

/// The shortest moving clip beside `child` that is too short for it, if there is one.
Timed slowed_by(const BlendChild& child, const Motion& tree, const std::vector<Lengths>& motions) {
  Timed slowed{.seconds = lengths_of(child, motions).longest.seconds / kMostLengthRatio};
  for (const BlendChild& other : tree.children) {
    const Timed moving = lengths_of(other, motions).shortest_moving;
    if (&other != &child && moving.seconds < slowed.seconds && are_neighbours(tree, child, other))
      slowed = moving;
  }
  return slowed;
}

}  // namespace

void warn_of_crawling(const Character& character, std::vector<std::string>& warnings) {
  std::vector<Lengths> motions;
  std::vector<bool> warned(character.clips.size());
  for (const Motion& motion : character.controller.motions) {
    Lengths whole =
        motion.kind == MotionKind::kClip ? lengths_of(motion.clip, character.clips[motion.clip]) : Lengths{};
    for (const BlendChild& child : motion.children) {
      const auto [longest, shortest_moving] = lengths_of(child, motions);
      whole.longest = std::ranges::max(whole.longest, longest, {}, &Timed::seconds);
      whole.shortest_moving = std::ranges::min(whole.shortest_moving, shortest_moving, {}, &Timed::seconds);
      if (motion.kind == MotionKind::kDirect || longest.clip == kNone || warned[longest.clip]) continue;
      const Timed slowed = slowed_by(child, motion, motions);
      if (slowed.clip == kNone) continue;
      warned[longest.clip] = true;
      warnings.push_back(fmt::format(
          "clip '{}' lasts {:.2f} s in a blend beside '{}', which lasts {:.2f} s, so the character will "
          "crawl "
          "between them; give it a state of its own, cut it with 'frames', or raise its 'time_scale'",
          character.clips[longest.clip].name, longest.seconds, character.clips[slowed.clip].name,
          slowed.seconds));
    }
    motions.push_back(whole);
  }
}

}  // namespace footfall
