#include "shared/wire/input_message.h"

#include <algorithm>
#include <bit>

namespace footfall {

void write_input(const Input& input, v1::PlayerInput& message) {
  message.set_move_x(input.move.x);
  message.set_move_y(input.move.y);
  message.set_look(input.look);
  message.set_buttons(input.buttons);
  message.set_pitch(input.pitch);
  message.set_target(input.target);

  // By its bits, so that -0 arrives as it was predicted with.
  const auto is_set = [](float axis) { return std::bit_cast<std::uint32_t>(axis) != 0; };
  message.mutable_axes()->Add(input.axes.begin(),
                              std::find_if(input.axes.rbegin(), input.axes.rend(), is_set).base());
}

Input read_input(const v1::PlayerInput& message) {
  Input input{.move = {message.move_x(), message.move_y()},
              .look = message.look(),
              .buttons = message.buttons(),
              .pitch = message.pitch(),
              .target = message.target()};
  std::copy_n(message.axes().begin(), std::min(message.axes_size(), int{kMaxAxes}), input.axes.begin());
  return input;
}

}  // namespace footfall
