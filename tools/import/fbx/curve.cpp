#include "tools/import/fbx/curve.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <span>

#include "shared/asset/limits.h"
#include "tools/import/source/malformed.h"

namespace footfall::fbx {
namespace {

// Key flags, as FbxAnimCurveDef documents them.
constexpr std::uint32_t kConstant = 0x2;
constexpr std::uint32_t kCubic = 0x8;
constexpr std::uint32_t kConstantNext = 0x100;
constexpr std::uint32_t kTangentTcb = 0x200;
constexpr std::uint32_t kTangentUser = 0x400;
constexpr std::uint32_t kClamp = 0x1000;
constexpr std::uint32_t kClampProgressive = 0x4000;
constexpr std::uint32_t kWeightedRight = 0x1000000;
constexpr std::uint32_t kWeightedNextLeft = 0x2000000;

constexpr std::size_t kWordsPerAttribute = 4;
constexpr double kTimeSlack = 1e-7;  ///< Seconds. A sample that rounding puts just before a step is on it.

/// What a run of keys shares. The words hold two slopes and two packed weights, or tension, continuity and
/// bias.
struct Attribute {
  std::uint32_t flags = 0;
  std::span<const std::uint32_t> words;

  [[nodiscard]] bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
  [[nodiscard]] double number(std::size_t word) const { return std::bit_cast<float>(words[word]); }
  [[nodiscard]] float weight(int shift) const {
    return std::min(static_cast<float>((words[2] >> shift) & 0xffff) / 9999.0f, 1.0f);
  }
};

struct Slopes {
  double in = 0.0;
  double out = 0.0;
};

double chord_slope(const Key& from, const Key& to) {
  return to.time > from.time ? (double{to.value} - from.value) / (to.time - from.time) : 0.0;
}

/// Kochanek and Bartels' tangents. At an end of the curve, `previous` or `next` is the key itself.
Slopes tcb_slopes(const Key& previous, const Key& key, const Key& next, const Attribute& attribute) {
  if (next.time <= previous.time) return {};
  const double slack = 1.0 - attribute.number(0);
  const double continuity = attribute.number(1);
  const double bias = attribute.number(2);
  if (&previous == &key || &next == &key) {
    const double slope = slack * chord_slope(previous, next);
    return {slope, slope};
  }
  const double before = slack * (1.0 + bias) * (key.value - previous.value) / (next.time - previous.time);
  const double after = slack * (1.0 - bias) * (next.value - key.value) / (next.time - previous.time);
  return {(1.0 - continuity) * before + (1.0 + continuity) * after,
          (1.0 + continuity) * before + (1.0 - continuity) * after};
}

/// A cardinal spline's tangent, flattened as the flags ask.
double auto_slope(const Key& previous, const Key& key, const Key& next, const Attribute& attribute) {
  const double slope = chord_slope(previous, next);
  const double before = chord_slope(previous, key);
  const double after = chord_slope(key, next);
  if (attribute.has(kClampProgressive)) {
    if (before * after <= 0.0) return 0.0;
    const double steepest = 3.0 * std::min(std::abs(before), std::abs(after));  // Any more would overshoot.
    return std::clamp(slope, -steepest, steepest);
  }
  const bool level = (&previous != &key && before == 0.0) || (&next != &key && after == 0.0);
  return attribute.has(kClamp) && level ? 0.0 : slope;
}

/// Files store only the slopes that an artist set. The others follow from the neighbouring keys.
Slopes computed_slopes(std::span<const Key> keys, std::size_t index, const Attribute& attribute) {
  const Key& previous = keys[index > 0 ? index - 1 : index];
  const Key& next = keys[std::min(index + 1, keys.size() - 1)];
  if (attribute.has(kTangentTcb)) return tcb_slopes(previous, keys[index], next, attribute);
  const double slope = auto_slope(previous, keys[index], next, attribute);
  return {slope, slope};
}

/// A segment arrives as the next key's tangent mode says, but a slope that was set is stored with this key.
double end_slope(std::span<const Key> keys, std::size_t index, const Attribute& own, const Attribute& next) {
  const Attribute& mode = next.has(kCubic) ? next : own;
  if (!mode.has(kTangentUser)) return computed_slopes(keys, index + 1, mode).in;
  return own.has(kTangentTcb) ? next.number(0) : own.number(1);
}

void shape_segment(const Record& record, std::span<Key> keys, std::size_t index, const Attribute& own,
                   const Attribute& next) {
  Key& key = keys[index];
  if (own.has(kConstant)) {
    key.interpolation = own.has(kConstantNext) ? Interpolation::kHoldNext : Interpolation::kHold;
  } else if (own.has(kCubic)) {
    const double start = own.has(kTangentUser) ? own.number(0) : computed_slopes(keys, index, own).out;
    const double end = end_slope(keys, index, own, next);
    if (!is_plausible(start) || !is_plausible(end)) record.fail("has a tangent that is not a finite number");
    key.interpolation = Interpolation::kCubic;
    key.start_slope = static_cast<float>(start);
    key.end_slope = static_cast<float>(end);
    if (own.has(kWeightedRight) && !own.has(kTangentTcb)) key.start_weight = own.weight(0);
    if (own.has(kWeightedNextLeft) && !own.has(kTangentTcb)) key.end_weight = own.weight(16);
  }
}

void shape_segments(const Record& record, std::span<Key> keys) {
  const std::vector<std::int64_t> flags = record["KeyAttrFlags"].integers(keys.size());
  const std::vector<std::int64_t> runs = record["KeyAttrRefCount"].integers(keys.size());
  const std::vector<std::uint32_t> words = record["KeyAttrDataFloat"].words(keys.size() * kWordsPerAttribute);
  if (flags.empty() && runs.empty()) return;  // Linear.

  std::vector<Attribute> attributes;
  const bool sizes_agree = runs.size() == flags.size() && words.size() == flags.size() * kWordsPerAttribute;
  for (std::size_t run = 0; sizes_agree && run < runs.size(); ++run) {
    const std::size_t length =
        std::min(static_cast<std::size_t>(runs[run]), keys.size() + 1 - attributes.size());
    attributes.insert(attributes.end(), length,
                      {static_cast<std::uint32_t>(flags[run]),
                       std::span(words).subspan(run * kWordsPerAttribute, kWordsPerAttribute)});
  }
  if (attributes.size() != keys.size()) record.fail("has tangents that do not match its keys");
  for (std::size_t i = 0; i + 1 < keys.size(); ++i)
    shape_segment(record, keys, i, attributes[i], attributes[i + 1]);
}

Extrapolation read_extrapolation(const Record& record) {
  const Record& type = record["Type"];
  if (type.values.empty()) return {};
  const auto* word = std::get_if<std::string_view>(&type.values.front());
  const char letter =
      word != nullptr && word->size() == 1 ? word->front() : static_cast<char>(type.integer(0));
  if (std::string_view("CRMKA").find(letter) == std::string_view::npos)
    type.fail("has an unknown extrapolation");

  const double repeats = record["Repetition"].exists() ? record["Repetition"].number(0) : -1.0;
  return {static_cast<Extrapolation::Mode>(letter),
          repeats < 0.0 ? std::numeric_limits<double>::infinity() : repeats};
}

double bezier(double first, double second, double third, double fourth, double along) {
  const double left = 1.0 - along;
  return left * left * (left * first + 3.0 * along * second) +
         along * along * (3.0 * left * third + along * fourth);
}

/// Where along a weighted segment its time reaches `fraction`. Time never falls, so bisection finds it.
double bezier_parameter(const Key& key, double fraction) {
  if (key.start_weight == Key::kPlainWeight && key.end_weight == Key::kPlainWeight) return fraction;
  double along = 0.0;
  for (int bit = 1; bit <= 30; ++bit) {
    const double trial = along + 1.0 / (1 << bit);
    if (bezier(0.0, key.start_weight, 1.0 - key.end_weight, 1.0, trial) <= fraction) along = trial;
  }
  return along;
}

double interpolate(std::span<const Key> keys, double seconds) {
  const auto next = std::ranges::upper_bound(keys, seconds + kTimeSlack, {}, &Key::time);
  if (next == keys.begin()) return next->value;
  const Key& key = *(next - 1);
  if (next == keys.end() || seconds <= key.time + kTimeSlack) return key.value;

  const double length = next->time - key.time;
  const double fraction = (seconds - key.time) / length;
  switch (key.interpolation) {
    case Interpolation::kHold: return key.value;
    case Interpolation::kHoldNext: return next->value;
    case Interpolation::kLinear: return std::lerp(double{key.value}, double{next->value}, fraction);
    case Interpolation::kCubic: break;
  }
  return bezier(key.value, key.value + length * key.start_weight * key.start_slope,
                next->value - length * key.end_weight * key.end_slope, next->value,
                bezier_parameter(key, fraction));
}

double slope_at_end(std::span<const Key> keys, bool at_start) {
  const std::size_t index = at_start ? 0 : keys.size() - 2;
  const Key& key = keys[index];
  if (key.interpolation == Interpolation::kLinear) return chord_slope(key, keys[index + 1]);
  return at_start ? key.start_slope : key.end_slope;
}

}  // namespace

double Curve::evaluate(double seconds) const {
  using Mode = Extrapolation::Mode;
  const Key& first = keys.front();
  const Key& last = keys.back();
  const double period = last.time - first.time;
  const bool early = seconds < first.time;
  const Extrapolation& beyond = early ? before : after;
  const bool outside = early || seconds > last.time + kTimeSlack;
  if (!outside || beyond.mode == Mode::kHold || period <= kTimeSlack) return interpolate(keys, seconds);

  if (beyond.mode == Mode::kKeepSlope) {
    const Key& end = early ? first : last;
    return end.value + slope_at_end(keys, early) * (seconds - end.time);
  }
  const double cycles = std::clamp((seconds - first.time) / period, -beyond.repeats, 1.0 + beyond.repeats);
  const double whole = early ? std::floor(cycles) : std::ceil(cycles) - 1.0;
  const bool backwards = beyond.mode == Mode::kMirror && std::fmod(whole, 2.0) != 0.0;
  const double phase = backwards ? 1.0 - (cycles - whole) : cycles - whole;
  const double gained = beyond.mode == Mode::kAccumulate ? whole * (last.value - first.value) : 0.0;
  return gained + interpolate(keys, first.time + phase * period);
}

Curve read_curve(const Record& record, const Settings& settings) {
  const std::vector<std::int64_t> times = record["KeyTime"].integers(kMaxKeys);
  const std::vector<float> values = record["KeyValueFloat"].floats(kMaxKeys);
  if (times.size() != values.size()) record.fail("has unequal numbers of times and values");
  if (!std::ranges::is_sorted(times)) record.fail("has keys out of order");

  Curve curve{.before = read_extrapolation(record["Pre-Extrapolation"]),
              .after = read_extrapolation(record["Post-Extrapolation"])};
  curve.keys.reserve(times.size());
  for (std::size_t i = 0; i < times.size(); ++i)
    curve.keys.push_back({settings.seconds(times[i]), values[i]});
  if (curve.keys.size() > 1) shape_segments(record, curve.keys);
  return curve;
}

}  // namespace footfall::fbx
