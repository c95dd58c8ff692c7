#include "client/bots/repertoire.h"

#include "shared/asset/op.h"

namespace footfall {

Repertoire learn_repertoire(const Controls& controls) {
  Repertoire known{.axes = controls.axes.size()};
  for (const Rule& rule : controls.rules) {
    for (const Instruction& instruction : rule.code) {
      switch (instruction.op) {
        case Op::kHeld:
        case Op::kReleased: known.held |= 1U << instruction.operand; break;
        case Op::kPressed: known.tapped |= 1U << instruction.operand; break;
        case Op::kMove:
        case Op::kLocalMove: known.moves = true; break;
        case Op::kPitch: known.pitches = true; break;
        case Op::kHasTarget:
        case Op::kTarget:
        case Op::kTargetHeight: known.locks_on = true; break;
        default: break;
      }
    }
  }
  const auto all = static_cast<std::uint32_t>((std::uint64_t{1} << controls.buttons.size()) - 1);
  known.tapped |= all & ~known.held;
  return known;
}

}  // namespace footfall
