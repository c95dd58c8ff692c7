// Rules run in a lowered form. These hold it to what the stack code says.

#include <gtest/gtest.h>

#include "shared/asset/op.h"
#include "shared/math/random.h"
#include "tests/shared/motion/entity.h"
#include "tests/shared/motion/hero.h"

namespace footfall {
namespace {

constexpr Index kNumbers = 3;  // The variables after these are bools.
constexpr Index kVariables = 6;

/// Any valid code of a few instructions, with exits and assignments even in the middle of an expression.
class Author {
 public:
  explicit Author(std::uint64_t seed) : random_(seed) {}

  Rule rule() {
    code_.clear();
    for (int i = 0; i < 3; ++i) statement(4);
    return {code_};
  }

 private:
  Index below(Index count) { return static_cast<Index>(random_.below(count)); }

  void statement(int depth) {  // NOLINT(misc-no-recursion)
    const bool is_truth = random_.chance(0.5);
    value(is_truth, depth);
    const Index variable = is_truth ? below(kVariables) : below(kNumbers);
    code_.push_back(random_.chance(0.2) ? Instruction{Op::kRequire}
                                        : Instruction{Op::kSetVariable, variable});
  }

  void leaf(bool is_truth) {
    if (random_.chance(0.5)) {
      code_.push_back({Op::kVariable, static_cast<Index>(below(kNumbers) + (is_truth ? kNumbers : 0))});
    } else {
      code_.push_back(is_truth ? Instruction{Op::kHeld, below(2)}
                               : Instruction{Op::kConstant, 0, below(5) - 2.0});
    }
  }

  void value(bool is_truth, int depth) {  // NOLINT(misc-no-recursion)
    if (depth > 0 && random_.chance(0.03)) statement(depth - 1);
    if (depth == 0 || random_.chance(0.2)) return leaf(is_truth);
    const std::array ops{Op::kMin, Op::kMax, Op::kSelect, Op::kNot, is_truth ? Op::kLess : Op::kSubtract};
    const Op op = ops[random_.below(ops.size())];
    for (int i = 0; i < shape_of(op).pops; ++i) {
      const bool takes_any = op == Op::kNot || op == Op::kLess || (op == Op::kSelect && i == 0) || !is_truth;
      value(!takes_any || random_.chance(0.5), depth - 1);
    }
    code_.push_back({op});
  }

  Random random_;
  std::vector<Instruction> code_;
};

void run_on_a_stack(const Rule& rule, std::uint32_t buttons, std::vector<double>& variables) {
  std::vector<double> stack;
  for (const auto& [op, operand, constant] : rule.code) {
    const std::vector<double> in(stack.end() - shape_of(op).pops, stack.end());
    stack.resize(stack.size() - in.size());
    switch (op) {
      case Op::kConstant: stack.push_back(constant); break;
      case Op::kVariable: stack.push_back(variables[operand]); break;
      case Op::kHeld: stack.push_back(buttons >> operand & 1U); break;
      case Op::kMin: stack.push_back(std::min(in[0], in[1])); break;
      case Op::kMax: stack.push_back(std::max(in[0], in[1])); break;
      case Op::kSelect: stack.push_back(in[0] != 0.0 ? in[1] : in[2]); break;
      case Op::kNot: stack.push_back(in[0] == 0.0 ? 1.0 : 0.0); break;
      case Op::kLess: stack.push_back(in[0] < in[1] ? 1.0 : 0.0); break;
      case Op::kSubtract: stack.push_back(in[0] - in[1]); break;
      case Op::kSetVariable: variables[operand] = in[0]; break;
      default:
        if (in[0] == 0.0) return;
    }
  }
}

TEST(RuleProgram, AnyCodeGivesWhatAStackMachineWould) {
  Character character = hero();
  character.controls.buttons = {"a", "b"};
  for (Index i = 0; i < kVariables; ++i) {
    character.controls.variables.push_back({.type = i < kNumbers ? RuleType::kNumber : RuleType::kBool});
  }
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    Author author(seed);
    character.controls.rules = {author.rule(), author.rule(), author.rule()};
    validate(character);
    const Archetype archetype(std::make_shared<const Character>(character));
    EntityState state(archetype, {});
    StepOutput output;
    std::vector<double> expected(kVariables);
    for (std::uint32_t tick = 0; tick < 8; ++tick) {
      step(archetype, state, {.buttons = tick % 4}, {}, 0.1, output);
      for (const Rule& rule : character.controls.rules) run_on_a_stack(rule, tick % 4, expected);
      for (Index i = 0; i < kVariables; ++i)
        ASSERT_EQ(state.variables()[i].x, expected[i]) << "seed " << seed;
    }
  }
}

TEST(RuleProgram, ASpringRunsOnInAnArmThatIsNotTaken) {
  const auto after_a_second = [](const char* expression) {
    Entity entity(hero(), {{{"x", expression}}}, {{"x", "0"}});
    entity.run(1.0);
    entity.tick({.buttons = 1});
    return entity.variable(0);
  };
  EXPECT_EQ(after_a_second("held(a) ? smooth_damp(0, 1, 0.5) : 0"),
            after_a_second("smooth_damp(0, 1, 0.5) + 0 * (held(a) ? 1 : 0)"));
}

}  // namespace
}  // namespace footfall
