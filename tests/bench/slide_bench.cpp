// Foot slide and position error of a remote character: ours, against the usual trick. Time is simulated, so
// the figures are the same on every machine. `slide_bench FILE` also writes every frame there, as CSV, to
// plot.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

#include <fmt/core.h>

#include "shared/math/elementary.h"
#include "shared/wire/describe.h"
#include "tests/support/corpus.h"
#include "tests/support/foot_slide.h"

namespace footfall {
namespace {

constexpr double kSeconds = 300.0;
constexpr double kTickRate = kDefaultTickRate;

/// The usual trick. The sender sends its stick and its place in every tick. The receiver runs the same
/// controls and animator on the newest stick, and drags its character toward the sender's place.
///
/// It gets every advantage short of sending the animator's state: exact floats, one leg of the link, and a
/// place that is moved on by the sender's velocity between messages, so that the drag has no lag to fight.
/// Its local film is the receiver's own character undragged, so only the drag counts against it.
RemoteFilm film_the_usual_trick(const ServedCharacter& character, const LinkSettings& settings,
                                double half_life) {
  struct Message {
    Input input;
    Root root;
    glm::dvec3 velocity{0.0};
  };
  const Surroundings flat(Level::flat());
  BadLink link({settings.round_trip, settings.jitter, settings.stall_every, settings.stall}, 1, 0.0);
  EntityState sender(character.archetype, {});
  EntityState receiver = sender;
  std::vector<Message> sent;
  Message newest;
  double newest_arrival = 0.0;
  Root shown;
  StepOutput output;
  EntityView view;
  Camera camera(character);
  RemoteFilm film{.path = {glm::dvec3(0.0)}};

  for (int frame = 0; frame < kSeconds * kFilmFrameRate; ++frame) {
    const double now = (frame + 0.3) / kFilmFrameRate;
    for (double time = 0.0; (time = static_cast<double>(film.path.size()) / kTickRate) <= now;) {
      const Input input = course_input(time, character.schema);
      step(character.archetype, sender, input, flat, 1.0 / kTickRate, output);
      link.send(BadLink::kToClient, std::to_string(sent.size()), time);
      sent.push_back({input, sender.root(), output.displacement * kTickRate});
      film.path.push_back(sender.root().position);
    }
    for (std::string number; link.receive(BadLink::kToClient, number, now); newest_arrival = now)
      newest = sent[std::stoul(number)];

    // Facing follows from the look, which the stick carries, so only the position needs dragging.
    step(character.archetype, receiver, newest.input, flat, 1.0 / kFilmFrameRate, output);
    shown = {shown.position + output.displacement, receiver.root().yaw};
    const glm::dvec3 goal =
        newest.root.position + newest.velocity * (now - newest_arrival - 1.0 / kFilmFrameRate);
    shown.position += (goal - shown.position) * (1.0 - std::exp2(-1.0 / (kFilmFrameRate * half_life)));
    describe(character.archetype, receiver, output, view);
    film.local.push_back(camera.shoot(now, view));
    view.posture.root = shown;
    film.shown.push_back(camera.shoot(now, view));
  }
  return film;
}

struct PositionError {
  double delay = 0.0;  ///< Seconds.
  double mean = 0.0;   ///< Metres.
  double p99 = 0.0;
};

/// How far each frame is from where the sender was `delay` earlier.
PositionError error_at(const RemoteFilm& film, double delay) {
  std::vector<double> errors;
  for (const Frame& frame : film.shown) {
    const double tick =
        std::clamp((frame.seconds - delay) * kTickRate, 0.0, static_cast<double>(film.path.size()) - 1.001);
    const auto before = static_cast<std::size_t>(tick);
    errors.push_back(glm::distance(
        frame.position, glm::mix(film.path[before], film.path[before + 1], tick - std::floor(tick))));
  }
  const auto p99 = errors.begin() + std::ssize(errors) * 99 / 100;
  std::ranges::nth_element(errors, p99);
  return {delay, std::reduce(errors.begin(), errors.end()) / static_cast<double>(errors.size()), *p99};
}

/// Any remote character is late, so each film is judged at the one constant delay that suits it best.
PositionError position_error(const RemoteFilm& film) {
  PositionError best = error_at(film, 0.0);
  for (int milliseconds = 2; milliseconds <= 700; milliseconds += 2) {
    const PositionError error = error_at(film, milliseconds / 1000.0);
    if (error.mean < best.mean) best = error;
  }
  return best;
}

void compare(const RoomSettings& room, std::ofstream& frames) {
  const ServedCharacter& character = *room.characters[0];

  for (const LinkSettings& link : {jittery_link(kFilmFrameRate), stalling_link(kFilmFrameRate)}) {
    const char* link_name = link.stall > 0.0 ? "with stalls" : "without stalls";
    fmt::print("\n{:36}{:>12}{:>12}{:>12}{:>12}{:>12}{:>10}{:>10}{:>10}\n",
               character.schema.name + ", " + link_name, "local cm/s", "slide cm/s", "added cm/s",
               "still cm/s", "added cm/s", "delay ms", "error cm", "p99 cm");
    const auto report = [&](const std::string& method, const RemoteFilm& film) {
      const double local = foot_slide(film.local);
      const double slide = foot_slide(film.shown);
      const double still = still_foot_slide(film.shown, film.local);
      const double added_to_still = still - still_foot_slide(film.local, film.local);
      const PositionError error = position_error(film);
      fmt::print("  {:34}{:12.2f}{:12.2f}{:12.2f}{:12.2f}{:12.2f}{:10.0f}{:10.2f}{:10.2f}\n", method,
                 local * 100.0, slide * 100.0, (slide - local) * 100.0, still * 100.0, added_to_still * 100.0,
                 error.delay * 1000.0, error.mean * 100.0, error.p99 * 100.0);
      if (!frames.is_open()) return;
      for (const auto& [seconds, position, balls] : film.shown) {
        frames << fmt::format("{},{},\"{}\",{},{},{},{},{},{}\n", character.schema.name, link_name, method,
                              seconds, position.x, position.z, balls[0].x, balls[0].y, balls[0].z);
      }
    };
    report("Footfall", film_remotely(room, {}, link, kSeconds));
    report("Footfall, joints", film_remotely(room, {.pose = PoseMode::kJoints}, link, kSeconds));
    report("Footfall, every third tick", film_remotely(room, {.snapshot_interval = 3}, link, kSeconds));
    report("Footfall, every eighth tick", film_remotely(room, {.snapshot_interval = 8}, link, kSeconds));
    for (const double half_life : {0.05, 0.1, 0.2, 0.5, 1.0, 2.0}) {
      report(fmt::format("The usual trick, half-life {} s", half_life),
             film_the_usual_trick(character, link, half_life));
    }
  }
}

}  // namespace
}  // namespace footfall

int main(int argc, char** argv) {
  std::ofstream frames;
  if (argc > 1) {
    frames.open(argv[1]);
    if (!(frames << "character,link,method,seconds,x,z,left_ball_x,left_ball_y,left_ball_z\n")) {
      fmt::print(stderr, "cannot write {}\n", argv[1]);
      return 1;
    }
  }
  footfall::compare(footfall::room_of("mannequin"), frames);
  if (!footfall::corpus_folder().empty()) footfall::compare(footfall::mixamo_room(), frames);
}
