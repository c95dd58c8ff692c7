#include <initializer_list>
#include <utility>

#include <fmt/core.h>
#include <xxhash.h>

#include "footfall/v1/level.pb.h"
#include "shared/asset/error.h"
#include "shared/motion/level.h"

namespace footfall {
namespace {

constexpr std::uint32_t kFormatVersion = 1;

using Numbers = google::protobuf::RepeatedField<double>;

BundleHash hash_of(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

void append(Numbers* list, const glm::dvec3& point, std::initializer_list<double> more = {}) {
  for (const double number : {point.x, point.y, point.z}) list->Add(number);
  for (const double number : more) list->Add(number);
}

glm::dvec3 point_at(const double* numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

/// One item for every `width` numbers.
template <typename Number, typename Make>
auto read_list(const google::protobuf::RepeatedField<Number>& list, int width, Make make) {
  if (list.size() % width != 0) throw Error("the level is damaged: a list ends part way through an item");
  std::vector<decltype(make(list.data()))> items;
  for (int i = 0; i < list.size(); i += width) items.push_back(make(list.data() + i));
  return items;
}

}  // namespace

Bundle encode_level(const Level& level) {
  const LevelPlan& plan = level.plan();
  v1::Level message;
  message.set_format_version(kFormatVersion);
  message.set_gravity(plan.gravity);
  for (const glm::dvec3& vertex : plan.vertices) append(message.mutable_vertices(), vertex);
  for (const auto& corners : plan.triangles) message.mutable_triangles()->Add(corners.begin(), corners.end());
  for (const auto& [centre, size, turn] : plan.boxes) {
    append(message.mutable_boxes(), centre, {size.x, size.y, size.z, turn.x, turn.y, turn.z, turn.w});
  }
  for (const auto& [from, to, radius] : plan.capsules) {
    append(message.mutable_capsules(), from, {to.x, to.y, to.z, radius});
  }
  for (const Root& spawn : plan.spawns) append(message.mutable_spawns(), spawn.position, {spawn.yaw});

  Bundle bundle{.bytes = message.SerializeAsString()};
  bundle.hash = hash_of(bundle.bytes);
  return bundle;
}

Level decode_level(std::string_view bytes, BundleHash hash) {
  if (hash_of(bytes) != hash) throw Error("the level does not match its hash; fetch it again");
  v1::Level message;
  if (!std::in_range<int>(bytes.size()) ||
      !message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw Error("this is not a Footfall level");
  }
  if (message.format_version() != kFormatVersion) {
    throw Error(
        fmt::format("the level has format version {}, and this Footfall reads version {}; "
                    "use the same release as the server",
                    message.format_version(), kFormatVersion));
  }
  return Level({
      .gravity = message.gravity(),
      .vertices = read_list(message.vertices(), 3, point_at),
      .triangles = read_list(message.triangles(), 3,
                             [](const auto* n) {
                               return std::array{n[0], n[1], n[2]};
                             }),
      .boxes = read_list(message.boxes(), 10,
                         [](const double* n) {
                           return LevelBox{point_at(n), point_at(n + 3), {n[9], n[6], n[7], n[8]}};
                         }),
      .capsules = read_list(message.capsules(), 7,
                            [](const double* n) {
                              return LevelCapsule{point_at(n), point_at(n + 3), n[6]};
                            }),
      .spawns = read_list(message.spawns(), 4,
                          [](const double* n) {
                            return Root{point_at(n), n[3]};
                          }),
  });
}

}  // namespace footfall
