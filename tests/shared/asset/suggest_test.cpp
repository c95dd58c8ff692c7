#include "shared/asset/suggest.h"

#include <gtest/gtest.h>

namespace footfall {
namespace {

const std::vector<std::string> kKnown{"Walk", "Run", "mixamorig:Hips"};

TEST(UnknownName, SuggestsTheNameThatWasMistyped) {
  EXPECT_EQ(unknown_name("clip", "Wlak", kKnown), "unknown clip 'Wlak'; did you mean 'Walk'?");
  EXPECT_EQ(unknown_name("clip", "RUN", kKnown), "unknown clip 'RUN'; did you mean 'Run'?");
  EXPECT_EQ(unknown_name("joint", "hips", kKnown), "unknown joint 'hips'; did you mean 'mixamorig:Hips'?");
}

TEST(UnknownName, ListsTheChoicesWhenNoneIsClose) {
  EXPECT_EQ(unknown_name("clip", "Swim", kKnown),
            "unknown clip 'Swim'; the choices are Walk, Run, mixamorig:Hips");
  EXPECT_EQ(unknown_name("clip", "Swim", {}), "unknown clip 'Swim'; there are none");
}

}  // namespace
}  // namespace footfall
