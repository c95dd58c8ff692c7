// A fuzzer whose seeds are refused would only ever try the first check.

#include <gtest/gtest.h>

#include "tests/fuzz/target.h"

namespace footfall::fuzz {
namespace {

TEST(FuzzTargets, TakeTheirSeedsAndRefuseNoise) {
  for (const Target* target : all_targets()) {
    const Inputs seeds = target->seeds();
    EXPECT_FALSE(seeds.empty()) << target->name;
    for (std::size_t i = 0; i < seeds.size(); ++i)
      EXPECT_TRUE(target->run(seeds[i])) << target->name << ' ' << i;
    EXPECT_FALSE(target->run(std::string(40, '\xff'))) << target->name;
  }
}

}  // namespace
}  // namespace footfall::fuzz
