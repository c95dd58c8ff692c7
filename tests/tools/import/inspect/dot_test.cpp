#include <gmock/gmock.h>

#include "tools/import/inspect/inspection.h"

namespace footfall {
namespace {

using ::testing::HasSubstr;

std::string dot_of(std::string_view text) {
  return to_dot(load_character_text(text, "a.yaml").character);
}

TEST(Dot, DrawsEachRouteWithItsConditions) {
  const std::string dot = dot_of(R"(
clips: {Idle: {length: 1}}
parameters: {Speed: float, Hit: trigger, Armed: bool}
any_state: [{to: Stand, when: Hit}]
states:
  Stand: {clip: Idle, transitions: [{to: Air, when: Speed > 0.5 && !Armed}]}
  Air:
    states: {Fall: {transitions: [{to: exit, exit_time: 0.75}]}}
    transitions: [{to: Stand}]
)");
  EXPECT_THAT(dot, HasSubstr(R"(layer0_state0 [label="Stand\nclip Idle")"));
  EXPECT_THAT(dot, HasSubstr(R"(layer0_any0 -> layer0_state0 [label="Hit"])"));
  EXPECT_THAT(dot, HasSubstr(R"(layer0_state0 -> layer0_entry1 [label="Speed > 0.5 &amp;&amp; !Armed"])"));
  EXPECT_THAT(dot, HasSubstr(R"(layer0_entry1 -> layer0_state1)"));
  EXPECT_THAT(dot, HasSubstr(R"(layer0_state1 -> layer0_exit1 [label="at 0.75"])"));
  EXPECT_THAT(dot, HasSubstr(R"(layer0_exit1 -> layer0_state0)"));
}

TEST(Dot, NestsMachinesAsTheControllerDoes) {
  std::string outline;
  const std::string dot = dot_of(R"(
clips: {}
states: {A: {states: {B: {states: {X: }}, C: {states: {Y: }}}}, D: {states: {Z: }}}
)");
  for (std::size_t at = 0; at < dot.size(); ++at) {
    if (dot[at] == '{' || dot[at] == '}') outline += dot[at];
    if (dot.compare(at, 8, " label=\"") == 0) outline += dot[at + 8];
  }
  EXPECT_EQ(outline, "{{B{A{B}{C}}{D}}}");
}

TEST(Dot, KeepsNamesAsText) {
  EXPECT_THAT(dot_of(R"({clips: {}, states: {'"]; \N <b>': }})"),
              HasSubstr(R"([label="\"]; \\N <b>\nempty")"));
}

}  // namespace
}  // namespace footfall
