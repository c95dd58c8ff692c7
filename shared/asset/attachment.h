#pragma once

#include <string>
#include <vector>

#include "shared/asset/index.h"

namespace footfall {

/// When this event fires, an attachment goes to this one of its sockets.
struct AttachmentMove {
  ClipEventId event;
  Index socket = 0;  ///< Into `Attachment::sockets`.

  bool operator==(const AttachmentMove&) const = default;
};

/// Something that a character carries, in one of several sockets. An int parameter says which, so the place
/// is saved, predicted and sent like any other parameter, and a rule or a backend can set it too.
struct Attachment {
  std::string name;
  Index parameter = 0;
  std::vector<Index> sockets;  ///< Joints; one or more.
  std::vector<AttachmentMove> moves;

  /// The joint that holds it when the parameter has `value`. kNone, for any other value, is put away.
  [[nodiscard]] Index joint_at(double value) const {
    const bool is_socket = value >= 0.0 && value < static_cast<double>(sockets.size());
    return is_socket ? sockets[static_cast<std::size_t>(value)] : kNone;
  }

  bool operator==(const Attachment&) const = default;
};

}  // namespace footfall
