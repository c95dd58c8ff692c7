#pragma once

#include <string>

namespace footfall {

struct ReplayArguments {
  std::string file;
  bool hashes = false;  ///< Print each tick's state hash.
  bool json = false;
};

/// Throws Error if the file is damaged, or a tick differs.
void run_replay(const ReplayArguments& arguments);

}  // namespace footfall
