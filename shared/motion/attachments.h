#pragma once

#include <span>

#include "shared/animator/animator.h"

namespace footfall {

/// Puts each attachment in the socket that the last of its `events` names.
void move_attachments(std::span<const Attachment> attachments, std::span<const AnimatorEvent> events,
                      const Animator& animator, AnimatorState state);

}  // namespace footfall
