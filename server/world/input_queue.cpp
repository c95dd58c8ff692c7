#include "server/world/input_queue.h"

#include <algorithm>

namespace footfall {

void InputQueue::push(const NumberedInput& input) {
  const NumberedInput& newest = count_ > 0 ? waiting_[count_ - 1] : applied_;
  if (input.sequence <= newest.sequence) return;
  // When full, the newest is replaced all the same, so that the entity ends as the player did.
  const bool replaces =
      count_ > 0 && (input.input.buttons == newest.input.buttons || count_ == waiting_.size());
  waiting_[replaces ? count_ - 1 : count_++] = input;
}

const Input& InputQueue::take() {
  if (count_ > 0) {
    applied_ = waiting_.front();
    std::shift_left(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(count_--), 1);
  }
  return applied_.input;
}

}  // namespace footfall
