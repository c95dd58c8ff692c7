// Times the pose kernel against ozz-animation, where the build has it, and against the plain glm reference.
// The variants take turns within one run, so their ratios hold on a machine whose speed drifts.

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <hwy/targets.h>

#include "shared/pose/poser.h"
#include "tests/bench/pose_peer.h"
#include "tests/support/reference_poser.h"
#include "tools/bench/gauges.h"

namespace footfall {
namespace {

constexpr std::size_t kCharacters = PoseWorkload::kCharacters;
constexpr std::size_t kRounds = 41;

/// What hit tests might ask for.
std::vector<Index> all_but_fingers(const Skeleton& skeleton) {
  std::vector<Index> joints;
  for (Index joint = 0; joint < static_cast<Index>(skeleton.size()); ++joint) {
    if (!is_within(skeleton, skeleton[joint].parent, "Hand")) joints.push_back(joint);
  }
  return joints;
}

/// A pose for each character.
struct Poses {
  std::size_t joint_count;
  std::vector<JointPose> joints = std::vector<JointPose>(kCharacters * joint_count);

  std::span<JointPose> of(std::size_t character) {
    return std::span(joints).subspan(character * joint_count, joint_count);
  }

  [[nodiscard]] glm::vec3 position(std::size_t character, Index joint) const {
    return joints[character * joint_count + joint].position;
  }

  template <typename Other>
  [[nodiscard]] float millimetres_from(const Other& other) const {
    float furthest = 0.0f;
    for (std::size_t character = 0; character < kCharacters; ++character) {
      for (Index joint = 0; joint < static_cast<Index>(joint_count); ++joint) {
        furthest =
            std::max(furthest, glm::distance(position(character, joint), other.position(character, joint)));
      }
    }
    return furthest * 1000.0f;
  }
};

struct Variant {
  std::string name;
  std::function<void()> pose_all;
  std::int64_t instruction_sets = 0;  ///< Highway's flags for those that the kernel may use; 0 for all.
  std::vector<double> seconds;        ///< One for each round.
};

class Race {
 public:
  explicit Race(PoseWorkload::Layers layers) : workload_(layers) {
    for (const Recipe& recipe : workload_.recipes()) recipes_.push_back(&recipe);
    if (peer_) {
      variants_.push_back({"ozz, rotations and positions", [this] { peer_->pose(); }});
      variants_.push_back({"ozz, matrices", [this] { matrix_peer_->pose(); }});
    }
    variants_.push_back({"glm reference", [this] { pose_by_reference(); }});
    add_kernel(0);
    if (hwy::SupportedTargets() & HWY_AVX3) add_kernel(HWY_AVX2);
  }

  void run() {
    for (std::size_t round = 0; round < kRounds; ++round) {
      workload_.advance();
      for (Variant& variant : variants_) {
        hwy::SetSupportedTargetsForTest(variant.instruction_sets);
        (void)pose_instruction_set();  // Highway asks the processor at the first call, which is slow.
        variant.seconds.push_back(thread_seconds_of(variant.pose_all));
      }
    }
    hwy::SetSupportedTargetsForTest(0);
  }

  /// Ratios are to the faster of ozz's two forms, or without it to the reference.
  void print_times() const {
    double fastest = median(variants_[0].seconds);
    if (peer_) fastest = std::min(fastest, median(variants_[1].seconds));
    for (const Variant& variant : variants_) {
      const double seconds = median(variant.seconds);
      fmt::print("  {:<40}{:>7.0f} ns{:>7.1f}x\n", variant.name, seconds * 1e9 / kCharacters,
                 fastest / seconds);
    }
  }

  void print_distances() {
    poser_.pose(recipes_, scratch_, ours_.joints);
    fmt::print("  The furthest joint is {:.4f} mm from the reference's", ours_.millimetres_from(expected_));
    if (peer_) {
      fmt::print(
          ", {:.2f} mm from ozz's, and {:.2f} mm from ozz's with every key kept.\n",
          std::max(ours_.millimetres_from(*peer_), ours_.millimetres_from(*matrix_peer_)),
          ours_.millimetres_from(*make_pose_peer(workload_, {.matrices = true, .optimise_keys = false})));
      fmt::print("  ozz holds {} bytes for each character, or {} with matrices", peer_->bytes_per_character(),
                 matrix_peer_->bytes_per_character());
    }
    fmt::print(".\n");
  }

 private:
  void add_kernel(std::int64_t instruction_sets) {
    const std::string name(instruction_sets == 0 ? pose_instruction_set()
                                                 : hwy::TargetName(instruction_sets));
    variants_.push_back({name, [this] { poser_.pose(recipes_, scratch_, ours_.joints); }, instruction_sets});
    variants_.push_back(
        {name + ", one character at a time", [this] { pose_one_at_a_time(); }, instruction_sets});
    variants_.push_back({fmt::format("{}, {} joints (no fingers)", name, partial_.joint_count()),
                         [this] { partial_.pose(recipes_, scratch_, fewer_.joints); }, instruction_sets});
  }

  void pose_by_reference() {
    for (std::size_t i = 0; i < kCharacters; ++i) reference_.pose(*recipes_[i], expected_.of(i));
  }

  void pose_one_at_a_time() {
    for (std::size_t i = 0; i < kCharacters; ++i) poser_.pose(*recipes_[i], scratch_, singly_.of(i));
  }

  PoseWorkload workload_;
  const Character& character_ = workload_.character();
  std::vector<const Recipe*> recipes_;

  std::unique_ptr<PosePeer> peer_ = make_pose_peer(workload_);
  std::unique_ptr<PosePeer> matrix_peer_ = make_pose_peer(workload_, {.matrices = true});
  ReferencePoser reference_{character_};
  Poser poser_{character_};
  Poser partial_{character_, all_but_fingers(character_.skeleton)};
  PoseScratch scratch_;

  // No variant finds its output in the cache because the one before left it there.
  Poses expected_{poser_.joint_count()};
  Poses ours_{poser_.joint_count()};
  Poses singly_{poser_.joint_count()};
  Poses fewer_{partial_.joint_count()};

  std::vector<Variant> variants_;
};

void measure(const char* title, PoseWorkload::Layers layers) {
  fmt::print("{}\n", title);
  Race race(layers);
  race.run();
  race.print_times();
  race.print_distances();
}

}  // namespace
}  // namespace footfall

int main() try {
  using namespace footfall;
  fmt::print("{} characters of {} joints. CPU time for each, the median of {} steps of 1/30 s.\n",
             kCharacters, PoseWorkload().character().skeleton.size(), kRounds);
  measure("Three clips blended", PoseWorkload::Layers::kBase);
  measure("The same under a masked upper-body layer", PoseWorkload::Layers::kBaseAndUpperBody);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
