#include "server/record/input_table.h"

#include <bit>
#include <utility>

#include "footfall/v1/recording.pb.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

/// Those that change most come first, so that a row's mask is usually one byte.
enum Word : std::size_t {
  kLagHigh,
  kLook,
  kPitch,
  kMoveX,
  kMoveY,
  kButtons,
  kLagLow,
  kSilent,
  kTarget,
  kHasPoint,
  kPoint,
  kAxes = kPoint + 6,
  kWords = kAxes + kMaxAxes,
};
static_assert(kWords == InputRow().size() && kMaxAxes == 8, "a change needs a new kRecordingVersion");

std::uint32_t bits(float value) {
  return std::bit_cast<std::uint32_t>(value);
}

float float_of(std::uint32_t word) {
  return std::bit_cast<float>(word);
}

void split(double value, std::uint32_t& low, std::uint32_t& high) {
  const auto whole = std::bit_cast<std::uint64_t>(value);
  low = static_cast<std::uint32_t>(whole);
  high = static_cast<std::uint32_t>(whole >> 32);
}

double joined(std::uint32_t low, std::uint32_t high) {
  return std::bit_cast<double>(std::uint64_t{high} << 32 | low);
}

InputRow row_of(const StepInput& step) {
  // These name every member, so one that is added does not compile until it is stored.
  const auto& [input, point, view_lag] = step;
  const auto& [move, look, buttons, pitch, axes, target, silent] = input;
  InputRow row{};
  split(view_lag, row[kLagLow], row[kLagHigh]);
  row[kLook] = bits(look);
  row[kPitch] = bits(pitch);
  row[kMoveX] = bits(move.x);
  row[kMoveY] = bits(move.y);
  row[kButtons] = buttons;
  row[kSilent] = silent;
  row[kTarget] = target;
  if (point) {
    row[kHasPoint] = 1;
    split(point->x, row[kPoint], row[kPoint + 1]);
    split(point->y, row[kPoint + 2], row[kPoint + 3]);
    split(point->z, row[kPoint + 4], row[kPoint + 5]);
  }
  for (std::size_t i = 0; i < kMaxAxes; ++i) row[kAxes + i] = bits(axes[i]);
  return row;
}

StepInput input_of(const InputRow& row) {
  StepInput step{.input = {.move = {float_of(row[kMoveX]), float_of(row[kMoveY])},
                           .look = float_of(row[kLook]),
                           .buttons = row[kButtons],
                           .pitch = float_of(row[kPitch]),
                           .target = row[kTarget],
                           .silent = row[kSilent]},
                 .view_lag = joined(row[kLagLow], row[kLagHigh])};
  if (row[kHasPoint] != 0) {
    step.target.emplace(joined(row[kPoint], row[kPoint + 1]), joined(row[kPoint + 2], row[kPoint + 3]),
                        joined(row[kPoint + 4], row[kPoint + 5]));
  }
  for (std::size_t i = 0; i < kMaxAxes; ++i) step.input.axes[i] = float_of(row[kAxes + i]);
  return step;
}

void require(bool condition) {
  if (!condition) throw Error("its inputs do not follow from those of the tick before");
}

}  // namespace

void InputWriter::write(std::span<const EntityId> ids, std::span<const StepInput> inputs,
                        v1::recording::Tick& message) {
  follow(ids, message);
  std::uint32_t skipped = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const InputRow row = row_of(inputs[i]);
    if (row == rows_[i]) {
      ++skipped;
      continue;
    }
    std::uint32_t changed = 0;
    for (std::size_t word = 0; word < kWords; ++word) {
      if (row[word] == rows_[i][word]) continue;
      changed |= 1U << word;
      message.add_differences(static_cast<std::int32_t>(row[word] - rows_[i][word]));
    }
    message.add_skipped_rows(std::exchange(skipped, 0));
    message.add_changed_words(changed);
    rows_[i] = row;
  }
}

void InputWriter::follow(std::span<const EntityId> ids, v1::recording::Tick& message) {
  std::size_t kept = 0;
  for (std::uint32_t i = 0; i < ids_.size(); ++i) {
    if (kept == ids.size() || ids[kept] != ids_[i]) {
      message.add_removed_rows(i);
    } else if (kept++ != i) {
      rows_[kept - 1] = rows_[i];
    }
  }
  message.set_added_rows(static_cast<std::uint32_t>(ids.size() - kept));
  rows_.resize(kept);
  rows_.resize(ids.size());
  ids_.assign(ids.begin(), ids.end());
}

void InputReader::read(const v1::recording::Tick& message, std::vector<StepInput>& inputs) {
  follow(message);
  require(message.skipped_rows_size() == message.changed_words_size());
  std::size_t row = 0;
  int difference = 0;
  for (int i = 0; i < message.skipped_rows_size(); ++i, ++row) {
    row += message.skipped_rows(i);
    require(row < rows_.size() && message.changed_words(i) >> kWords == 0);
    for (std::uint32_t changed = message.changed_words(i); changed != 0; changed &= changed - 1) {
      require(difference < message.differences_size());
      rows_[row][static_cast<std::size_t>(std::countr_zero(changed))] +=
          static_cast<std::uint32_t>(message.differences(difference++));
    }
  }
  require(difference == message.differences_size());

  inputs.clear();
  for (const InputRow& words : rows_) inputs.push_back(input_of(words));
}

void InputReader::follow(const v1::recording::Tick& message) {
  std::size_t kept = 0;
  int removed = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (removed < message.removed_rows_size() && message.removed_rows(removed) == i) {
      ++removed;
    } else {
      rows_[kept++] = rows_[i];
    }
  }
  require(removed == message.removed_rows_size());
  require(std::cmp_less_equal(message.added_rows(), message.commands_size()));  // Each comes from a Spawn.
  rows_.resize(kept);
  rows_.resize(kept + message.added_rows());
}

}  // namespace footfall
