#include "tests/controllers/recipe.h"

#include <fstream>
#include <sstream>

#include "shared/asset/error.h"
#include "tools/import/character/load_character.h"

namespace footfall {
namespace {

constexpr const char* kBody = R"(
joints:
  Hips: { position: [0, 1, 0] }
  LeftHand: { parent: Hips, position: [0.25, -0.5, 0.25] }
clips:
  Stand: { length: 1, loop: true }
  Walk: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 1, 0]], [1, [0, 1, 1.5]]] } } }
  Run: { length: 0.5, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 1, 0]], [0.5, [0, 1, 2]]] } } }
  Ahead: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 1, 0]], [1, [0, 1, 3]]] } } }
  Back: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 1, 0]], [1, [0, 1, -3]]] } } }
  Left: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 1, 0]], [1, [3, 1, 0]]] } } }
  Right: { length: 1, loop: true, root: Hips, joints: { Hips: { position: [[0, [0, 1, 0]], [1, [-3, 1, 0]]] } } }
  Leap: { length: 1, loop: false, root: Hips, joints: { Hips: { position: [[0, [0, 1, 0]], [1, [0, 1, 3]]] } } }
parameters: { Speed: float, MoveX: float, MoveY: float, Turn: float, Crouch: bool, Attack: trigger }
default: Move
states:
  Swing: { clip: Stand, tag: Busy, transitions: [{ to: Move, exit_time: 1 }] }
  Vault: { clip: Leap, transitions: [{ to: Move, exit_time: 0.9, duration: 0.1 }] }
  Move:
    transitions: [{ to: Swing, when: Attack }]
)";

constexpr const char* kForwardTree = R"(
    blend: Speed
    children: [{ clip: Stand, at: 0 }, { clip: Walk, at: 1.5 }, { clip: Run, at: 4 }]
)";

constexpr const char* kStrafingTree = R"(
    blend: [MoveX, MoveY]
    children:
      - { clip: Stand, at: [0, 0] }
      - { clip: Ahead, at: [0, 3] }
      - { clip: Back, at: [0, -3] }
      - { clip: Left, at: [-3, 0] }
      - { clip: Right, at: [3, 0] }
)";

std::string yaml_under(const std::string& heading) {
  std::ostringstream file;
  file << std::ifstream(FOOTFALL_DOCS "/controls.md").rdbuf();
  const std::string page = file.str();
  const std::size_t fence = page.find("```yaml", page.find("# " + heading + "\n"));
  if (fence == std::string::npos) throw Error("controls.md has no example under " + heading);
  const std::size_t start = page.find('\n', fence);
  return page.substr(start, page.find("```", start) - start);
}

}  // namespace

std::shared_ptr<const Character> recipe_character(const std::string& heading, bool strafes) {
  const std::string text =
      std::string(kBody) + (strafes ? kStrafingTree : kForwardTree) + yaml_under(heading);
  return std::make_shared<const Character>(load_character_text(text, "recipe.yaml").character);
}

}  // namespace footfall
