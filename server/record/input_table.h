#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/world/journal.h"

namespace footfall {

namespace v1::recording {
class Tick;
}

/// The bits of one entity's StepInput, as recording.proto lays them out.
using InputRow = std::array<std::uint32_t, 16 + kMaxAxes>;

/// Writes each tick's inputs as the changes from the tick before, so an entity that holds still costs
/// nothing.
class InputWriter {
 public:
  /// `ids` rise, and there is one for each input. A new entity's is above all that there have been.
  void write(std::span<const EntityId> ids, std::span<const StepInput> inputs, v1::recording::Tick& message);

 private:
  void follow(std::span<const EntityId> ids, v1::recording::Tick& message);

  std::vector<EntityId> ids_;
  std::vector<InputRow> rows_;
};

class InputReader {
 public:
  /// Throws Error if the changes do not fit the ticks before.
  void read(const v1::recording::Tick& message, std::vector<StepInput>& inputs);

 private:
  void follow(const v1::recording::Tick& message);

  std::vector<InputRow> rows_;
};

}  // namespace footfall
