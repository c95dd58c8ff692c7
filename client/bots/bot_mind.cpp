#include "client/bots/bot_mind.h"

#include <algorithm>
#include <bit>

#include "client/bots/bot.h"
#include "shared/math/elementary.h"

namespace footfall {
namespace {

class Idler final : public BotMind {
 public:
  Input think(const Senses& /*senses*/, double /*seconds*/) override { return {}; }
};

class Wanderer final : public BotMind {
 public:
  Wanderer(const Bot& bot, const Repertoire& repertoire)
      : bot_(bot), buttons_(repertoire.held | repertoire.tapped) {}

  Input think(const Senses& senses, double seconds) override {
    Input input = bot_.think(senses.position, seconds);
    input.buttons &= buttons_;
    return input;
  }

 private:
  Bot bot_;
  std::uint32_t buttons_;
};

/// A wanderer whose home is always somewhere else, so that it keeps entering and leaving others' views.
class Roamer final : public BotMind {
 public:
  Roamer(std::uint64_t seed, const Schema& character, const Repertoire& repertoire, const glm::dvec3& home)
      : random_(seed), character_(character), repertoire_(repertoire), leg_(set_off(home)) {}

  Input think(const Senses& senses, double seconds) override {
    seconds_left_ -= seconds;
    if (seconds_left_ <= 0.0) leg_ = set_off(senses.position);
    return leg_.think(senses, seconds);
  }

 private:
  static constexpr double kGoalMetres = 200.0;  // Further than it gets before it chooses another.

  Wanderer set_off(const glm::dvec3& from) {
    seconds_left_ = random_.between(8.0, 16.0);
    const SinCos way = sin_cos(to_radians(random_.between(-180.0, 180.0)));
    return {Bot(random_.next(), character_, from + kGoalMetres * glm::dvec3(way.sin, 0.0, way.cos)),
            repertoire_};
  }

  Random random_;
  const Schema& character_;
  Repertoire repertoire_;
  double seconds_left_ = 0.0;
  Wanderer leg_;
};

/// Walks as a wanderer does, and tries all else that the character answers to. It keeps each combination of
/// held buttons for some seconds and taps others over it, since states lie behind sequences such as aim,
/// wait, shoot.
class Explorer final : public BotMind {
 public:
  Explorer(std::uint64_t seed, const Schema& character, const Repertoire& repertoire, const glm::dvec3& home)
      : random_(seed),
        legs_(random_.next(), character, home),
        repertoire_(repertoire),
        until_tap_(random_.between(0.5, 3.0)) {}

  Input think(const Senses& senses, double seconds) override {
    until_change_ -= seconds;
    if (until_change_ <= 0.0) change_mind(senses);
    if (!standing_) {
      const Input walk = legs_.think(senses.position, seconds);
      input_.move = walk.move;
      input_.look = walk.look;
    }
    Input input = input_;
    until_tap_ -= seconds;
    if (until_tap_ <= 0.0) input.buttons ^= tap();
    return input;
  }

 private:
  static constexpr double kStandChance = 0.15;
  static constexpr double kHoldChance = 0.35;     // Of each button,
  static constexpr double kMostHeldAtOnce = 1.5;  // unless the mean would then pass this.
  static constexpr double kAxisChance = 0.5;
  static constexpr double kLockOnChance = 0.2;
  static constexpr double kComboChance = 0.35;  // That a tap is soon repeated.

  void change_mind(const Senses& senses) {
    until_change_ = random_.between(1.0, 4.0);
    standing_ = random_.chance(kStandChance);
    input_ = {.look = static_cast<float>(random_.between(-180.0, 180.0)), .buttons = choose_held()};
    for (float& axis : std::span(input_.axes).first(repertoire_.axes)) {
      if (random_.chance(kAxisChance))
        axis = static_cast<float>(std::clamp(random_.between(-1.5, 1.5), -1.0, 1.0));
    }
    if (repertoire_.pitches) input_.pitch = static_cast<float>(random_.between(-60.0, 60.0));
    if (repertoire_.locks_on && !senses.in_view.empty() && random_.chance(kLockOnChance)) {
      input_.target = senses.in_view[random_.below(senses.in_view.size())];
    }
  }

  std::uint32_t choose_held() {
    std::uint32_t buttons = 0;
    for (std::uint32_t rest = repertoire_.held; rest != 0; rest &= rest - 1) {
      const double chance = std::min(kHoldChance, kMostHeldAtOnce / std::popcount(repertoire_.held));
      if (random_.chance(chance)) buttons |= 1U << std::countr_zero(rest);
    }
    return buttons;
  }

  std::uint32_t tap() {
    if (repertoire_.tapped == 0) return 0;
    if (!in_combo_) {
      std::uint32_t rest = repertoire_.tapped;
      for (auto skip = random_.below(static_cast<std::uint64_t>(std::popcount(rest))); skip > 0; --skip)
        rest &= rest - 1;
      last_tap_ = 1U << std::countr_zero(rest);
    }
    in_combo_ = random_.chance(kComboChance);
    until_tap_ = in_combo_ ? random_.between(0.25, 0.8) : random_.between(0.8, 3.5);
    return last_tap_;
  }

  Random random_;
  Bot legs_;
  Repertoire repertoire_;
  Input input_;
  double until_change_ = 0.0;  ///< Seconds, as is the next.
  double until_tap_;
  std::uint32_t last_tap_ = 0;
  bool in_combo_ = false;
  bool standing_ = false;
};

}  // namespace

const std::map<std::string, BotBehaviour>& bot_behaviours() {
  static const std::map<std::string, BotBehaviour> words = {{"explore", BotBehaviour::kExplore},
                                                            {"idle", BotBehaviour::kIdle},
                                                            {"roam", BotBehaviour::kRoam},
                                                            {"wander", BotBehaviour::kWander}};
  return words;
}

std::unique_ptr<BotMind> make_mind(BotBehaviour behaviour, std::uint64_t seed, const Schema& character,
                                   const Repertoire& repertoire, const glm::dvec3& home) {
  switch (behaviour) {
    case BotBehaviour::kWander: return std::make_unique<Wanderer>(Bot(seed, character, home), repertoire);
    case BotBehaviour::kExplore: return std::make_unique<Explorer>(seed, character, repertoire, home);
    case BotBehaviour::kRoam: return std::make_unique<Roamer>(seed, character, repertoire, home);
    case BotBehaviour::kIdle: break;
  }
  return std::make_unique<Idler>();
}

}  // namespace footfall
