#include "shared/motion/attachments.h"

namespace footfall {

void move_attachments(std::span<const Attachment> attachments, std::span<const AnimatorEvent> events,
                      const Animator& animator, AnimatorState state) {
  for (const AnimatorEvent& event : events) {
    if (event.kind != EventKind::kClip) continue;
    const ClipEventId fired{event.subject, event.event};
    for (const Attachment& attachment : attachments) {
      for (const AttachmentMove& move : attachment.moves) {
        if (move.event == fired) animator.set_parameter(state, attachment.parameter, move.socket);
      }
    }
  }
}

}  // namespace footfall
