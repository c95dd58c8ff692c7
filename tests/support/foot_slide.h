#pragma once

#include <array>
#include <vector>

#include "shared/pose/poser.h"
#include "tests/support/simulated_room.h"

// Films a character on a course of starts, stops and turns, and measures how its planted feet slide.

namespace footfall {

inline constexpr double kFilmFrameRate = 60.0;

/// What a player holds on the course, `seconds` in: it stands, walks, runs, strafes and turns, and changes
/// its mind about once a second.
[[nodiscard]] Input course_input(double seconds, const Schema& schema);

/// A character as one frame showed it.
struct Frame {
  double seconds = 0.0;
  glm::dvec3 position{0.0};           ///< Metres, world space,
  std::array<glm::dvec3, 2> balls{};  ///< and the ball of each foot.
};

using Film = std::vector<Frame>;

/// Makes frames of one character, whose toe joints are named as the mannequin's or Mixamo's are.
class Camera {
 public:
  explicit Camera(const ServedCharacter& character);

  /// From `view`'s joints if it has them, and otherwise from its recipe.
  [[nodiscard]] Frame shoot(double seconds, const EntityView& view);

 private:
  std::array<Index, 2> balls_;
  Poser poser_;
  PoseScratch scratch_;
};

struct RemoteFilm {
  Film shown;
  Film local;                    ///< The very same motion, with nothing done to it for the network.
  std::vector<glm::dvec3> path;  ///< Where the sender had it at tick 0, 1, 2 ...
};

/// The course through a real room, as a spectator with `options` draws it behind `link`.
/// The local film is of the server's exact ticks, at the moments that the spectator's frames stood for.
[[nodiscard]] RemoteFilm film_remotely(RoomSettings room, JoinOptions options, const LinkSettings& link,
                                       double seconds);

/// Metres a second: the mean horizontal speed of a ball between two frames in which it is planted. That is
/// within a centimetre of its height in the first frame, in which the character stands.
[[nodiscard]] double foot_slide(const Film& film);

/// The same, over the frames in which `local` has the ball planted and still. That leaves out the scuffing of
/// starts, stops and turns, which is the animation's own, and which would hide slide that is added to it.
[[nodiscard]] double still_foot_slide(const Film& film, const Film& local);

}  // namespace footfall
