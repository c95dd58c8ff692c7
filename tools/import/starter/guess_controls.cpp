#include "tools/import/starter/guess_controls.h"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/source/names.h"
#include "tools/import/starter/locomotion.h"
#include "tools/import/starter/wording.h"

namespace footfall::starter {
namespace {

constexpr std::size_t kMostTriggerButtons =
    kMaxButtons - 8;  // The rest are for those named here, and the user's.

constexpr std::string_view kMoving = "length(move) > 0.1";
constexpr std::string_view kTakeOff = "pressed(jump) && grounded";

struct Guess {
  std::string expression;
  std::string when;  ///< May be empty.
};

Guess follow_stick(const DrivenAxis& axis, const std::string& name, const Locomotion& locomotion) {
  std::string pace = axis.run == 1.0 ? "" : fmt::format(" * {:.4g}", axis.run);
  if (axis.walk != axis.run) pace = fmt::format(" * (held(run) ? {:.4g} : {:.4g})", axis.run, axis.walk);
  const bool has_sides = locomotion.has(Drive::kRight) || locomotion.has(Drive::kTurnRight);
  std::string target = "length(move)" + pace;
  if (axis.drive == Drive::kForward && has_sides) target = "local_move.y" + pace;
  if (axis.drive == Drive::kRight) target = "local_move.x" + pace;
  if (axis.drive == Drive::kTurnRight) {
    target = fmt::format("clamp(angle(local_move) / {:.4g}, -{:.4g}, {:.4g})", 90.0 / axis.run, axis.run,
                         axis.run);
  }
  return {fmt::format("damp({}, {}{}, 0.1)", name, axis.sign < 0.0 ? "-" : "", target)};
}

std::optional<Guess> guess_bool(std::string_view name) {
  if (mentions(name, {"ground", "land"})) return Guess{"grounded"};
  if (mentions(name, {"fall", "freefall"})) return Guess{"!grounded && velocity.y < 0"};
  if (mentions(name, {"air"})) return Guess{"!grounded"};
  if (mentions(name, {"jump"})) return Guess{std::string(kTakeOff)};
  if (mentions(name, {"run", "sprint"})) return Guess{fmt::format("{} && held(run)", kMoving)};
  if (mentions(name, {"mov", "walk"})) return Guess{std::string(kMoving)};
  for (const std::string_view button : {"crouch", "aim", "block", "attack"}) {
    if (mentions(name, {button})) return Guess{fmt::format("held({})", button)};
  }
  return std::nullopt;
}

std::optional<Guess> guess_float(const Controller& controller, Index index) {
  const Parameter& parameter = controller.parameters[index];
  const auto is_multiplier = [&](const Layer& layer) {
    return std::ranges::count(layer.states, index, &State::speed_parameter) > 0;
  };
  if (std::ranges::any_of(controller.layers, is_multiplier)) {
    return parameter.initial == 0.0 ? std::optional(Guess{"1"})
                                    : std::nullopt;  // At 0 its states stand still.
  }
  const std::string& name = parameter.name;
  const bool is_speed = mentions(name, {"speed", "vel"});
  if (lower_case(name) == "jump" || (is_speed && mentions(name, {"vertical", "y", "fall", "jump"}))) {
    return Guess{"velocity.y", "!grounded"};
  }
  if (is_speed || mentions(name, {"magnitude"})) return Guess{"length(move)"};
  return std::nullopt;
}

class Guesser {
 public:
  explicit Guesser(const Character& character)
      : character_(character), locomotion_(find_locomotion(character)) {}

  [[nodiscard]] std::string controls() {
    std::string rules;
    std::string left_alone;
    const std::vector<Parameter>& parameters = character_.controller.parameters;
    for (Index index = 0; index < static_cast<Index>(parameters.size()); ++index) {
      if (std::ranges::count(character_.curves, index, &Curve::parameter) > 0) continue;
      const std::string name = rule_name(parameters[index].name);
      const std::optional<Guess> guess = name.empty() ? std::nullopt : guess_for(index, name);
      if (!guess) {
        left_alone += fmt::format("  #   {}\n", printable(parameters[index].name));
        continue;
      }
      const std::string condition =
          guess->when.empty() ? "" : fmt::format("when: {}\n    ", yaml_text(guess->when));
      rules += fmt::format("  - {}{}: {}\n", condition, yaml_text(name), yaml_text(guess->expression));
      jumps_ = jumps_ || guess->expression.find("grounded") != std::string::npos;
      walks_ = walks_ || guess->expression.find("move") != std::string::npos;
    }
    if (!left_alone.empty())
      left_alone = "  # Nothing was guessed for these, which keep their first values:\n" + left_alone;
    return "controls:\n" + rules + movement() + left_alone;
  }

 private:
  [[nodiscard]] std::optional<Guess> guess_for(Index index, const std::string& name) {
    const Parameter& parameter = character_.controller.parameters[index];
    const auto axis = std::ranges::find(locomotion_.axes, index, &DrivenAxis::parameter);
    switch (parameter.type) {
      case ParameterType::kFloat:
        return axis != locomotion_.axes.end() ? follow_stick(*axis, name, locomotion_)
                                              : guess_float(character_.controller, index);
      case ParameterType::kBool: return guess_bool(parameter.name);
      case ParameterType::kTrigger: return guess_trigger(parameter.name);
      case ParameterType::kInt: break;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Guess> guess_trigger(std::string_view name) {
    const std::string button = button_name(name);
    if (button == "jump") return Guess{std::string(kTakeOff)};
    if (button.empty() || buttons_.size() == kMostTriggerButtons) return std::nullopt;
    buttons_.insert(button);
    return Guess{fmt::format("pressed({})", button)};
  }

  [[nodiscard]] std::string movement() const {
    std::string text;
    if (walks_) {
      text += locomotion_.has(Drive::kRight)
                  ? "  # It strafes, so it faces where the camera looks.\n  - { face: look, rate: 540 }\n"
              : locomotion_.has(Drive::kTurnRight)
                  ? "  # Turns it faster than its clips alone do.\n  - { face: move, rate: 180 }\n"
                  : "  - { face: move, rate: 720 }\n";
    }
    if (walks_ && locomotion_.in_place) text += moving_by_rule();
    if (!jumps_) return text;
    text += fmt::format("  - {{ when: {}, velocity.y: 5 }}\n", kTakeOff);
    if (!std::ranges::all_of(character_.clips, &Clip::height_baked)) {
      text +=
          "  # Some of its clips set their own height, and gravity does not act while they do. This lets it "
          "fall.\n"
          "  # For a state that climbs or vaults, add `|| state(Name)`.\n"
          "  - root_motion: grounded\n";
    }
    return text;
  }

  [[nodiscard]] std::string moving_by_rule() const {
    // Thresholds such as 2 and 6 are metres a second. Those up to 1, or 1 and 2, are only shares or steps.
    const auto speed = std::ranges::find(locomotion_.axes, Drive::kSpeed, &DrivenAxis::drive);
    const bool in_metres = speed != locomotion_.axes.end() && speed->run > 2.0 && speed->run <= 10.0;
    return fmt::format(
        "  # Its clips play in place, so a rule moves it. Set the two speeds, in m/s, to suit its stride.\n"
        "  - ground_velocity: \"move * (held(run) ? {:.4g} : {:.4g})\"\n",
        in_metres ? speed->run : 5.0, in_metres ? speed->walk : 2.0);
  }

  const Character& character_;
  Locomotion locomotion_;
  std::set<std::string> buttons_;
  bool jumps_ = false;
  bool walks_ = false;
};

}  // namespace

std::string guess_controls(const Character& character) {
  return Guesser(character).controls();
}

}  // namespace footfall::starter
