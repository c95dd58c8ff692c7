#include "shared/wire/fragments.h"

#include "footfall/v1/play.pb.h"
#include "shared/wire/protocol.h"

namespace footfall {

std::vector<std::string> split_into_fragments(std::string_view message) {
  std::vector<std::string> fragments;
  v1::ServerMessage wrapper;
  while (!message.empty()) {
    const std::string_view piece = message.substr(0, kMaxFragmentBytes);
    message.remove_prefix(piece.size());
    wrapper.mutable_fragment()->set_data(piece.data(), piece.size());
    wrapper.mutable_fragment()->set_last(message.empty());
    fragments.push_back(wrapper.SerializeAsString());
  }
  return fragments;
}

}  // namespace footfall
