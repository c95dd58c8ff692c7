#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace footfall {

/// What a server offers to browsers.
struct WebSettings {
  /// The folder of the page's files. If empty, it is looked for beside the program, as built or installed.
  std::filesystem::path page;

  /// Other sites whose pages may play and fetch, such as "https://game.example", or "*" for any.
  std::vector<std::string> origins;

  /// The bytes of a .glb file for each character that has a mesh, by the hash of its bundle.
  std::map<std::uint64_t, std::string> meshes;
};

}  // namespace footfall
