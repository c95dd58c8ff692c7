// libFuzzer's entry points. FUZZ_TARGET names the target, and its seeds are written to the folder FUZZ_SEEDS.
// scripts/fuzz.sh sets both.

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include <google/protobuf/stubs/logging.h>

#include "tests/fuzz/target.h"

namespace {

const footfall::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  google::protobuf::SetLogHandler(nullptr);
  const char* name = std::getenv("FUZZ_TARGET");
  for (const auto* target : footfall::fuzz::all_targets()) {
    if (name == nullptr) std::cout << target->name << '\n';
    if (name != nullptr && target->name == name) chosen = target;
  }
  if (chosen == nullptr) std::exit(name == nullptr ? 0 : 2);

  const char* folder = std::getenv("FUZZ_SEEDS");
  if (folder == nullptr) return 0;
  int number = 0;
  for (const std::string& seed : chosen->seeds())
    std::ofstream(std::string(folder) + "/seed-" + std::to_string(++number), std::ios::binary) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
