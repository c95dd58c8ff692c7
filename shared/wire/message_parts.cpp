#include "shared/wire/message_parts.h"

#include <cstdint>
#include <string>

#include "footfall/v1/play.pb.h"

namespace footfall {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::io::CodedInputStream;

enum WireType : std::uint8_t { kVarint, kFixed64, kDelimited, kGroupStart, kGroupEnd, kFixed32 };

/// It stops at damage, as the parser will, and once it is past the limit. No message holds its own type.
void count_parts(std::string_view bytes, const Descriptor& type, std::size_t& count) {
  CodedInputStream stream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                          static_cast<int>(bytes.size()));
  for (bool whole = true; whole && count <= kMaxClientMessageParts;) {
    const std::uint32_t tag = stream.ReadTag();
    if (tag == 0) return;
    std::uint64_t number = 0;
    switch (tag & 7U) {
      case kVarint: whole = stream.ReadVarint64(&number); break;
      case kFixed64: whole = stream.Skip(8); break;
      case kFixed32: whole = stream.Skip(4); break;
      case kGroupStart: ++count; break;
      case kGroupEnd: break;
      case kDelimited: {
        if (!stream.ReadVarint64(&number)) return;
        ++count;
        // The parser reads what there is of one that is cut short.
        const std::string_view part =
            bytes.substr(static_cast<std::size_t>(stream.CurrentPosition()), number);
        const auto* field = type.FindFieldByNumber(static_cast<int>(tag >> 3));
        if (field != nullptr && field->message_type() != nullptr)
          count_parts(part, *field->message_type(), count);
        stream.Skip(static_cast<int>(part.size()));
        break;
      }
      default: return;
    }
  }
}

}  // namespace

Status check_parts(std::string_view client_message) {
  std::size_t count = 0;
  if (client_message.size() > kMaxClientMessageParts) {
    count_parts(client_message, *v1::ClientMessage::descriptor(), count);
  }
  if (count <= kMaxClientMessageParts) return {};
  return {StatusCode::kResourceExhausted, "the message holds over " + std::to_string(kMaxClientMessageParts) +
                                              " messages, strings and lists"};
}

}  // namespace footfall
