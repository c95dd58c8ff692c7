#include "tests/support/foot_slide.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "shared/wire/interpolate.h"

namespace footfall {
namespace {

constexpr double kPlantedHeight = 0.01;  // Metres.
constexpr double kStillSpeed = 0.05;     // Metres a second.
constexpr double kStandingSeconds = 2.0;

struct Stretch {
  double seconds = 0.0;
  glm::vec2 move{0.0f};
  bool run = false;
  float turn_rate = 0.0f;  ///< Of the look, in degrees a second.
};

// 17.3 s in all, so that each lap meets ticks, strides and stalls at other moments.
constexpr std::array<Stretch, 14> kLap{{{1.7, {0, 1}},
                                        {0.9, {0, 0}},
                                        {1.9, {0, 1}, true},
                                        {1.1, {0, 1}, true, 80},
                                        {1.0, {0, 0}},
                                        {1.3, {1, 0}},
                                        {1.2, {-1, 0}},
                                        {1.6, {0, 1}, false, -55},
                                        {0.8, {0, 1}, true},
                                        {0.7, {0, 0}},
                                        {1.4, {-1, 0}, true},
                                        {1.5, {0, 1}, true, 100},
                                        {1.0, {0, 1}},
                                        {1.2, {0, 0}}}};

Index ball_named(const Skeleton& skeleton, const std::string& side) {
  const auto found = std::ranges::find_if(skeleton, [&](const Joint& joint) {
    return joint.name.ends_with(side + "Toes") || joint.name.ends_with(side + "ToeBase");
  });
  if (found == skeleton.end()) throw std::invalid_argument("the character has no toes");
  return static_cast<Index>(found - skeleton.begin());
}

/// Of the balls in `film`, where `judge` has them planted and slower than `fastest`.
double mean_speed(const Film& film, const Film& judge, double fastest) {
  double distance = 0.0;
  double seconds = 0.0;
  for (std::size_t side = 0; side < 2; ++side) {
    const double planted_below = judge[0].balls[side].y + kPlantedHeight;
    for (std::size_t i = 1; i < film.size(); ++i) {
      const auto moved_in = [&](const Film& frames) {
        const glm::dvec3 move = frames[i].balls[side] - frames[i - 1].balls[side];
        return std::hypot(move.x, move.z);
      };
      const double frame_seconds = film[i].seconds - film[i - 1].seconds;
      if (std::max(judge[i - 1].balls[side].y, judge[i].balls[side].y) > planted_below) continue;
      if (moved_in(judge) > fastest * frame_seconds) continue;
      distance += moved_in(film);
      seconds += frame_seconds;
    }
  }
  return distance / seconds;
}

}  // namespace

Input course_input(double seconds, const Schema& schema) {
  double left = seconds - kStandingSeconds;
  double look = 0.0;
  for (std::size_t i = 0; left >= 0.0; ++i) {
    const Stretch& stretch = kLap[i % kLap.size()];
    look += stretch.turn_rate * std::min(left, stretch.seconds);
    left -= stretch.seconds;
    if (left < 0.0)
      return clamped({stretch.move, static_cast<float>(look), stretch.run ? schema.button("run") : 0});
  }
  return {};
}

Camera::Camera(const ServedCharacter& character)
    : balls_{ball_named(character.schema.skeleton, "Left"), ball_named(character.schema.skeleton, "Right")},
      poser_(character.archetype.character(), balls_) {}

Frame Camera::shoot(double seconds, const EntityView& view) {
  std::array<JointPose, 2> balls;
  if (view.joints.empty()) {
    poser_.pose(view.posture.recipe, scratch_, balls);
  } else {
    balls = {view.joints[balls_[0]], view.joints[balls_[1]]};
  }
  const Posture& posture = view.posture;
  return {seconds,
          posture.root.position,
          {posture.to_world(balls[0].position), posture.to_world(balls[1].position)}};
}

RemoteFilm film_remotely(RoomSettings room, JoinOptions options, const LinkSettings& link, double seconds) {
  const std::shared_ptr<const ServedCharacter> character = room.characters[0];
  room.view_radius = 1e4;
  SimulatedRoom sim(std::move(room));
  SimulatedClient& player = sim.join({}, {.round_trip = 0.0});
  player.before_frame = [&] { player.hold(course_input(sim.now(), character->schema)); };
  options.characters.clear();
  SimulatedClient& spectator = sim.join(std::move(options), link);

  Camera camera(*character);
  RemoteFilm film;
  std::vector<double> drawn_ticks;
  spectator.on_frame = [&] {
    drawn_ticks.push_back(spectator.world().drawn_tick(player.player()));
    film.shown.push_back(camera.shoot(sim.now(), spectator.drawn(player.player())));
  };
  film.path.resize(sim.room().now() + 1);
  while (sim.now() < seconds) {
    sim.run_ticks(1);
    film.path.push_back(sim.entity(player.player()).state().root().position);
  }

  const auto exact_at = [&](Tick tick) {
    const Truth truth = sim.log().at(player.player(), tick);
    return Posture{.root = truth.root, .recipe = truth.recipe};
  };
  EntityView view;
  for (const double tick : drawn_ticks) {
    const auto before = static_cast<Tick>(tick);
    interpolate(character->schema, exact_at(before), exact_at(before + 1), tick - std::floor(tick),
                view.posture);
    film.local.push_back(camera.shoot(film.shown[film.local.size()].seconds, view));
  }
  return film;
}

double foot_slide(const Film& film) {
  return mean_speed(film, film, std::numeric_limits<double>::infinity());
}

double still_foot_slide(const Film& film, const Film& local) {
  return mean_speed(film, local, kStillSpeed);
}

}  // namespace footfall
