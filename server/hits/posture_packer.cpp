#include "server/hits/posture_packer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

// A posture is a byte of `Parts`, its position and yaw, those parts in their order, and then entries to its
// end. The bytes never leave the process, so they have no version and are not checked.

namespace footfall {
namespace {

static_assert(std::endian::native == std::endian::little, "A short number is the start of its word.");
static_assert(kYawSteps / 2 <= INT16_MAX);

/// What a posture has that most have not.
enum Parts : std::uint8_t {
  kTeleports = 1 << 0,
  kScale = 1 << 1,
  kGuards = 1 << 2,
  kLayerWeights = 1 << 3,
  kGoals = 1 << 4,
  kWideEntries = 1 << 5,  ///< One did not fit its word, so all are kept as they came.
  kFar = 1 << 6,          ///< Over 4 km from the origin, where a coordinate takes a fourth byte.
};

using Position = std::array<std::int32_t, 3>;

constexpr std::size_t kMostHeadBytes = 1 + sizeof(Position) + 2 + 4 + 4 + 4 + 1;
constexpr unsigned kKeepsBit = 2;
constexpr unsigned kNewPhaseBit = 3;
constexpr unsigned kLayerBit = 4;
constexpr unsigned kUsualGenerationBits = 3;

/// A goal less its chain. Those words that are not the usual ones are kept, behind a mask.
using GoalWords = std::array<std::uint32_t, 14>;

GoalWords words_of(const IkGoal& goal) {
  GoalWords words{goal.target.space};
  std::size_t next = 1;
  for_each_number(goal, {},
                  [&](float number, const Grid&) { words[next++] = std::bit_cast<std::uint32_t>(number); });
  return words;
}

IkGoal goal_of(Index chain, const GoalWords& words) {
  IkGoal goal{.chain = chain, .target = {.space = static_cast<Index>(words[0])}};
  std::size_t next = 1;
  for_each_number(goal, {},
                  [&](float& number, const Grid&) { number = std::bit_cast<float>(words[next++]); });
  return goal;
}

/// Each chain's own goal, as it is sent while its parameter and curve are 1.
std::vector<IkGoal> usual_goals(const Character& character) {
  Recipe recipe;
  for (const IkChain& chain : character.ik_chains) {
    recipe.goals.push_back({static_cast<Index>(recipe.goals.size()), chain.target,
                            chain.position_weight.constant, chain.rotation_weight.constant,
                            chain.hint_weight.constant});
  }
  quantise(recipe, character.precision);
  return recipe.goals;
}

unsigned bits_for(std::size_t most) {
  return static_cast<unsigned>(std::bit_width(most));
}

/// From bit `first` up to `end`, which is at most 32 further.
std::uint32_t field(std::uint64_t word, unsigned first, unsigned end) {
  return static_cast<std::uint32_t>((word >> first) & ((std::uint64_t{1} << (end - first)) - 1));
}

template <typename Value>
Value take(const std::byte*& next) {
  Value value;
  std::memcpy(&value, next, sizeof(value));
  next += sizeof(value);
  return value;
}

Position take_position(const std::byte*& next, bool is_far) {
  if (is_far) return take<Position>(next);
  Position position{};
  for (std::int32_t& part : position) {
    part = static_cast<std::int32_t>(take<std::uint32_t>(next) << 8) >> 8;
    --next;
  }
  return position;
}

/// All that comes before the layer weights.
struct Head {
  explicit Head(const std::byte*& next)
      : parts(take<std::uint8_t>(next)),
        position(take_position(next, has(kFar))),
        yaw(take<std::int16_t>(next)),
        teleports(has(kTeleports) ? take<std::uint32_t>(next) : 0),
        scale(has(kScale) ? take<float>(next) : 1.0f),
        guards(has(kGuards) ? take<GuardSet>(next) : 0) {}

  [[nodiscard]] bool has(Parts part) const { return (parts & part) != 0; }

  std::uint8_t parts;
  Position position;
  std::int16_t yaw;
  std::uint32_t teleports;
  float scale;
  GuardSet guards;
};

}  // namespace

class PosturePacker::Writer {
 public:
  template <typename Value>
  void put(const Value& value, std::size_t bytes = sizeof(Value)) {
    std::memcpy(next, &value, sizeof(value));
    next += bytes;
  }

  std::byte* next;
};

class PosturePacker::Reader {
 public:
  /// The next `bytes` are its low ones, and the rest mean nothing.
  [[nodiscard]] std::uint64_t word(std::size_t bytes) {
    const std::byte* start = std::exchange(next, next + bytes);
    return take<std::uint64_t>(start);
  }

  const std::byte* next;
};

PackedPosture::Outline PackedPosture::outline() const {
  const std::byte* next = bytes_.data();
  const Head head(next);
  const auto& [x, y, z] = head.position;
  return {{kPositionGrid.value(x), kPositionGrid.value(y), kPositionGrid.value(z)},
          head.teleports,
          head.scale,
          head.guards};
}

PosturePacker::PosturePacker(const Character& character)
    : weight_bytes_(character.precision.weight_bits / 8 + 1),
      phase_step_(Grid::of_bits(character.precision.phase_bits).value(1)),
      weight_step_(Grid::of_bits(character.precision.weight_bits).value(1)),
      usual_goals_(usual_goals(character)),
      fixed_room_(kMostHeadBytes + character.controller.layers.size() * weight_bytes_ + kOverrun) {
  const std::vector<Layer>& layers = character.controller.layers;
  for (const Layer& layer : layers) {
    const double weight = usual_layer_weights_.empty() ? 1.0 : layer.weight;
    usual_layer_weights_.push_back(
        static_cast<std::uint32_t>(Grid::of_bits(character.precision.weight_bits).steps(weight)));
  }

  // A phase or a weight of 1 needs a bit more than the grid has. Clips count from 1, after kNone.
  layout_.clip = kLayerBit + bits_for(std::max<std::size_t>(layers.size(), 1) - 1);
  layout_.weight = layout_.clip + bits_for(character.clips.size());
  layout_.generation = layout_.weight + character.precision.weight_bits + 1;
  const bool holds = std::ranges::any_of(
      layers, [](const Layer& layer) { return !std::ranges::all_of(layer.states, &State::write_defaults); });
  layout_.bytes = (layout_.generation + (holds ? kUsualGenerationBits : 0) + 7) / 8;
  layout_.phase_bytes = character.precision.phase_bits / 8 + 1;
}

std::byte* PosturePacker::pack(const PostureSteps& steps, GuardSet guards, std::byte* out) const {
  Writer writer{out + 1};
  std::uint8_t parts = 0;
  const auto has = [&](Parts part, bool is_unusual) {
    if (is_unusual) parts |= part;
    return is_unusual;
  };
  const auto same = [](std::uint32_t a, std::uint32_t b) {
    return a == b;
  };  // So few are not worth a memcmp.
  const auto is_far = [](std::int32_t part) { return part < -(1 << 23) || part >= 1 << 23; };
  const std::size_t part_bytes = has(kFar, std::ranges::any_of(steps.position, is_far)) ? 4 : 3;
  for (const std::int32_t part : steps.position) writer.put(part, part_bytes);
  writer.put(static_cast<std::int16_t>(steps.yaw));
  if (has(kTeleports, steps.teleports != 0)) writer.put(steps.teleports);
  if (has(kScale, steps.scale != 1.0f)) writer.put(steps.scale);
  if (has(kGuards, guards != 0)) writer.put(guards);
  if (has(kLayerWeights, !std::ranges::equal(steps.layer_weights, usual_layer_weights_, same))) {
    for (const std::uint32_t weight : steps.layer_weights) writer.put(weight, weight_bytes_);
  }
  if (has(kGoals, !steps.goals.empty())) pack_goals(steps.goals, writer);
  if (has(kWideEntries, !pack_entries(steps.entries, writer))) {
    for (const PostureSteps::Entry& entry : steps.entries) writer.put(entry);
  }
  *out = std::byte{parts};
  return writer.next;
}

/// False, with `writer` where it was, if any is too wide.
bool PosturePacker::pack_entries(std::span<const PostureSteps::Entry> entries, Writer& writer) const {
  const EntryLayout layout = layout_;  // Copies, which no store of bytes can be feared to change.
  Writer words = writer;
  std::uint32_t phase = 0;
  std::uint32_t weights = 0;
  std::uint32_t generations = 0;
  for (const PostureSteps::Entry& entry : entries) {
    weights |= entry.weight;
    generations |= entry.shape.generation;
    const auto& [clip, layer, role, generation, keeps] = entry.shape;
    const bool has_new_phase = std::exchange(phase, entry.phase) != entry.phase;
    words.put(static_cast<std::uint64_t>(role) | std::uint64_t{keeps} << kKeepsBit |
                  std::uint64_t{has_new_phase} << kNewPhaseBit | std::uint64_t{layer} << kLayerBit |
                  std::uint64_t{static_cast<Index>(clip + 1)} << layout.clip |
                  std::uint64_t{entry.weight} << layout.weight |
                  std::uint64_t{generation} << layout.generation,
              layout.bytes);
    words.put(phase, has_new_phase ? layout.phase_bytes : 0);
  }
  if (weights >> (layout.generation - layout.weight) != 0) return false;
  if (generations >> (8 * layout.bytes - layout.generation) != 0) return false;
  writer = words;
  return true;
}

PostureSteps::Entry PosturePacker::unpack_entry(Reader& reader, std::uint32_t phase_before) const {
  const std::uint64_t word = reader.word(layout_.bytes);
  const bool has_new_phase = field(word, kNewPhaseBit, kLayerBit) != 0;
  return {
      .shape = {.clip = static_cast<Index>(field(word, layout_.clip, layout_.weight) - 1),
                .layer = static_cast<std::uint8_t>(field(word, kLayerBit, layout_.clip)),
                .role = static_cast<EntryRole>(field(word, 0, kKeepsBit)),
                .generation = static_cast<std::uint8_t>(field(word, layout_.generation, 8 * layout_.bytes)),
                .keeps = field(word, kKeepsBit, kNewPhaseBit) != 0},
      .phase =
          has_new_phase ? field(reader.word(layout_.phase_bytes), 0, 8 * layout_.phase_bytes) : phase_before,
      .weight = field(word, layout_.weight, layout_.generation)};
}

void PosturePacker::pack_goals(std::span<const IkGoal> goals, Writer& writer) const {
  writer.put(static_cast<std::uint8_t>(goals.size()));
  for (const IkGoal& goal : goals) {
    const GoalWords words = words_of(goal);
    const GoalWords usual = words_of(usual_goals_[goal.chain]);
    unsigned unusual = 0;
    for (std::size_t i = 0; i < words.size(); ++i) unusual |= (words[i] != usual[i] ? 1U : 0U) << i;
    writer.put(static_cast<std::uint8_t>(goal.chain));
    writer.put(static_cast<std::uint16_t>(unusual));
    for (; unusual != 0; unusual &= unusual - 1)
      writer.put(words[static_cast<std::size_t>(std::countr_zero(unusual))]);
  }
}

void PosturePacker::unpack_goals(Reader& reader, std::vector<IkGoal>& goals) const {
  goals.resize(take<std::uint8_t>(reader.next));
  for (IkGoal& goal : goals) {
    const Index chain = take<std::uint8_t>(reader.next);
    GoalWords words = words_of(usual_goals_[chain]);
    for (unsigned unusual = take<std::uint16_t>(reader.next); unusual != 0; unusual &= unusual - 1)
      words[static_cast<std::size_t>(std::countr_zero(unusual))] = take<std::uint32_t>(reader.next);
    goal = goal_of(chain, words);
  }
}

void PosturePacker::unpack(PackedPosture packed, Posture& posture) const {
  Reader reader{packed.bytes().data()};
  const Head head(reader.next);
  posture.root = root_of(head.position, head.yaw);
  posture.teleports = head.teleports;
  posture.scale = head.scale;

  auto& [layer_weights, entries, goals] = posture.recipe;
  layer_weights.resize(usual_layer_weights_.size());
  for (std::size_t layer = 0; layer < layer_weights.size(); ++layer) {
    const std::uint32_t weight = head.has(kLayerWeights)
                                     ? field(reader.word(weight_bytes_), 0, 8 * weight_bytes_)
                                     : usual_layer_weights_[layer];
    layer_weights[layer] = static_cast<float>(weight * weight_step_);
  }
  goals.clear();
  if (head.has(kGoals)) unpack_goals(reader, goals);

  entries.clear();
  std::uint32_t phase = 0;
  while (reader.next != packed.bytes().data() + packed.bytes().size()) {
    const auto entry =
        head.has(kWideEntries) ? take<PostureSteps::Entry>(reader.next) : unpack_entry(reader, phase);
    phase = entry.phase;
    entries.push_back({entry.shape.clip, entry.shape.layer, entry.shape.role, entry.shape.generation,
                       entry.shape.keeps, static_cast<float>(entry.phase * phase_step_),
                       static_cast<float>(entry.weight * weight_step_)});
  }
}

}  // namespace footfall
