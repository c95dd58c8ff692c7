// Importing from a Unity project: a whole character, the guid index of a large project, and a large clip's
// text.

#include <filesystem>
#include <string>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "tests/support/corpus.h"
#include "tests/support/temp_folder.h"
#include "tools/import/character/load_character.h"
#include "tools/import/source/files.h"
#include "tools/import/unity/text/project.h"

namespace footfall {
namespace {

constexpr int kFolders = 1000;
constexpr int kAssetsInAFolder = 50;

/// Empty, and the benchmark is skipped, without the corpus.
std::string third_person_file(benchmark::State& timer, const char* name) {
  if (!corpus_folder().empty()) {
    return corpus_folder() / "unity/standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter" /
           name;
  }
  timer.SkipWithError("FOOTFALL_CORPUS is not set");
  return {};
}

void import_ethan(benchmark::State& timer) {
  const std::string file = third_person_file(timer, "Animator/ThirdPersonAnimatorController.controller");
  while (timer.KeepRunning()) benchmark::DoNotOptimize(load_character(file));
}
BENCHMARK(import_ethan)->Unit(benchmark::kMillisecond)->Iterations(3);

void index_50000_meta_files(benchmark::State& timer) {
  const TempFolder project;
  const std::string settings(3000, '#');  // A texture's .meta is about this long.
  for (int folder = 0; folder < kFolders; ++folder) {
    const std::filesystem::path place = fmt::format("Assets/Pack {}/Folder {}", folder / 20, folder);
    std::filesystem::create_directories(project.path() / place);
    for (int i = folder * kAssetsInAFolder; i < (folder + 1) * kAssetsInAFolder; ++i) {
      project.write(place / fmt::format("Texture {}.png", i), "");
      project.write(place / fmt::format("Texture {}.png.meta", i),
                    fmt::format("fileFormatVersion: 2\nguid: {:032x}\n{}\n", i, settings));
    }
  }
  while (timer.KeepRunning()) {
    unity::Report report;
    unity::Project index(project.path() / "Assets/Hero.controller", "", report);
    if (!index.find(fmt::format("{:032x}", 31416))) timer.SkipWithError("an asset was not found");
  }
}
BENCHMARK(index_50000_meta_files)->Unit(benchmark::kMillisecond)->Iterations(3);

void parse_muscle_clip(benchmark::State& timer) {
  const std::string file = third_person_file(timer, "Animation/HumanoidWalk.anim");
  const std::string text = file.empty() ? "" : read_file(file);
  while (timer.KeepRunning()) benchmark::DoNotOptimize(unity::File(file, text));
  timer.SetBytesProcessed(timer.iterations() * std::ssize(text));
}
BENCHMARK(parse_muscle_clip)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace footfall

BENCHMARK_MAIN();
