#include "tests/fuzz/target.h"

#include <array>

namespace footfall::fuzz {
namespace {

constexpr std::string_view kMark = "\xfa\x11\xf0\x07";

}  // namespace

std::span<const Target* const> all_targets() {
  static constexpr std::array kAll{&kFbx,    &kBvh,       &kUnity,         &kCharacter,
                                   &kBundle, &kRecording, &kClientMessage, &kSnapshot};
  return kAll;
}

std::string joined(const Inputs& messages) {
  std::string input;
  for (const std::string& message : messages) input.append(message).append(kMark);
  return input;
}

Inputs split(std::string_view input) {
  Inputs messages;
  while (!input.empty()) {
    const std::string& message = messages.emplace_back(input.substr(0, input.find(kMark)));
    input.remove_prefix(std::min(message.size() + kMark.size(), input.size()));
  }
  return messages;
}

}  // namespace footfall::fuzz
