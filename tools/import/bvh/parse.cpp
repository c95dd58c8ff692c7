#include "tools/import/bvh/parse.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall::bvh {
namespace {

constexpr std::size_t kMaxChannels = 9;  ///< Position, rotation and scale on three axes.

bool is_space(char letter) {
  return static_cast<unsigned char>(letter) <= ' ';
}

bool is_mark(char letter) {
  return letter == '{' || letter == '}' || letter == ':';
}

/// The rate that a frame time stands for, given that it was cut to `decimals`: .0083333 is 120 Hz.
double snap_rate(double frame_time, std::size_t decimals) {
  const double rate = 1.0 / frame_time;
  const double whole = std::round(rate);
  if (std::abs(rate - whole) < 1e-5 * rate) return whole;

  constexpr double kNtsc = 1000.0 / 1001.0;
  const double last_digit = std::pow(10.0, -static_cast<double>(decimals));
  const double slack = std::clamp(last_digit, 1e-5 * frame_time, 0.025 * frame_time);
  for (const double usual : {24.0, 30.0, 48.0, 60.0, 90.0, 120.0, 240.0, 24 * kNtsc, 30 * kNtsc, 60 * kNtsc,
                             120 * kNtsc, std::max(whole, 1.0)}) {
    if (std::abs(1.0 / usual - frame_time) < slack) return usual;
  }
  return rate;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Document parse() {
    if (!std::string_view("hierarchy").starts_with(lower_case(peek()))) {
      fail("this is not a BVH file: it starts with " + excerpt(peek()) + ", not HIERARCHY");
    }
    expect("HIERARCHY");
    expect("ROOT");
    do {
      read_tree();
    } while (accept("root"));
    expect("MOTION");
    read_timing();
    read_frames();
    return std::move(document_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw Malformed(cause, line_); }

  [[noreturn]] void expected(std::string_view what) {
    const std::string_view word = peek();
    if (word.size() == rest_.size())
      fail(fmt::format("the file is truncated before {}; copy it again", what));
    fail(fmt::format("expected {}, not {}", what, excerpt(word)));
  }

  /// The next word or mark; empty at the end of the file.
  std::string_view peek() {
    for (; !rest_.empty() && is_space(rest_.front()); rest_.remove_prefix(1)) {
      if (rest_.front() == '\n' || (rest_.front() == '\r' && !rest_.starts_with("\r\n"))) ++line_;
    }
    if (!rest_.empty() && is_mark(rest_.front())) return rest_.substr(0, 1);
    return {rest_.begin(), std::ranges::find_if(rest_, [](char c) { return is_space(c) || is_mark(c); })};
  }

  bool accept(std::string_view lower_word) {
    if (lower_case(peek()) != lower_word) return false;
    rest_.remove_prefix(lower_word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(lower_case(word))) expected(word);
  }

  double read_number() {
    const std::string_view word = peek();
    const char* const last = word.data() + word.size();
    double number = 0.0;
    const auto [end, error] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), last, number);
    if (error != std::errc() || end != last || !is_plausible(number)) expected("a finite number");
    rest_.remove_prefix(word.size());
    return number;
  }

  std::size_t read_count(std::string_view what, std::size_t most) {
    const double count = read_number();
    if (count < 0.0 || count > static_cast<double>(most) || count != std::floor(count)) {
      fail(fmt::format("the number of {} is {}; it must be a whole number from 0 to {}", what, count, most));
    }
    return static_cast<std::size_t>(count);
  }

  glm::dvec3 read_vector() {
    glm::dvec3 vector(0.0);
    for (int axis = 0; axis < 3; ++axis) vector[axis] = read_number();
    return vector;
  }

  /// The rest of the line, since names may hold spaces.
  std::string read_name() {
    std::string_view name = rest_.substr(0, rest_.find_first_of("\r\n{"));
    rest_.remove_prefix(name.size());
    while (!name.empty() && is_space(name.front())) name.remove_prefix(1);
    while (!name.empty() && is_space(name.back())) name.remove_suffix(1);
    return std::string(name);
  }

  Channel read_channel() {
    using enum Channel::Kind;
    for (const auto& [name, kind] :
         {std::pair{"position", kPosition}, {"rotation", kRotation}, {"scale", kScale}}) {
      for (int axis = 0; axis < 3; ++axis) {
        if (accept(fmt::format("{}{}", "xyz"[axis], name))) return {kind, axis};
      }
    }
    expected("a channel such as Xposition or Zrotation");
  }

  void read_channels(Bone& bone) {
    if (!bone.channels.empty()) fail("this joint has CHANNELS twice");
    const std::size_t count = read_count("channels", kMaxChannels);
    for (std::size_t i = 0; i < count; ++i) bone.channels.push_back(read_channel());
    bone.first_column = document_.columns;
    document_.columns += count;
  }

  double read_end_site() {
    read_name();
    expect("{");
    expect("OFFSET");
    const double length = glm::length(read_vector());
    expect("}");
    return length;
  }

  std::size_t open_joint(std::optional<std::size_t> parent) {
    if (document_.nodes.size() == kMaxJoints) fail(fmt::format("the file has over {} joints", kMaxJoints));
    document_.nodes.push_back({.name = read_name(), .parent = parent});
    document_.bones.emplace_back();
    expect("{");
    return document_.nodes.size() - 1;
  }

  void read_tree() {
    for (std::optional<std::size_t> joint = open_joint(std::nullopt); joint;) {
      Bone& bone = document_.bones[*joint];
      if (accept("offset")) {
        bone.offset = read_vector();
      } else if (accept("channels")) {
        read_channels(bone);
      } else if (accept("end")) {
        bone.tip = std::max(bone.tip, read_end_site());
      } else if (accept("joint")) {
        joint = open_joint(joint);
      } else if (accept("}")) {
        joint = document_.nodes[*joint].parent;
      } else {
        expected("OFFSET, CHANNELS, JOINT, End Site or }");
      }
    }
  }

  void read_timing() {
    expect("Frames");
    accept(":");
    document_.declared_frames = read_count("frames", kMaxKeys);
    expect("Frame");
    expect("Time");
    accept(":");

    const std::string_view word = peek();
    const double frame_time = read_number();
    if (rest_.empty() && document_.declared_frames > 0) expected("the frames");
    if (frame_time < 1e-5 || frame_time > 1000.0) {
      fail(fmt::format("the frame time is {}; give it in seconds, such as 0.033333", frame_time));
    }
    const bool plain = word.find_first_of("eE") == std::string_view::npos;
    document_.frame_rate = snap_rate(frame_time, plain ? word.size() - 1 - word.find('.') : word.size());
  }

  void read_frame() {
    const int line = line_;
    std::size_t count = 0;
    for (; !peek().empty() && line_ == line; ++count)
      document_.values.push_back(static_cast<float>(read_number()));
    if (count != document_.columns) {
      const bool cut = rest_.empty() && count < document_.columns;
      throw Malformed(fmt::format("{}this frame has {} numbers, but the joints have {} channels",
                                  cut ? "the file is truncated: " : "", count, document_.columns),
                      line);
    }
  }

  void read_frames() {
    for (; !peek().empty(); ++document_.frames) {
      if (document_.frames == kMaxKeys) fail(fmt::format("the file has over {} frames; split it", kMaxKeys));
      read_frame();
    }
    if (document_.columns > 0 && document_.frames < document_.declared_frames) {
      fail(fmt::format(
          "the file is truncated: it declares {} frames and has {}; copy it again, or correct Frames",
          document_.declared_frames, document_.frames));
    }
  }

  std::string_view rest_;
  int line_ = 1;
  Document document_;
};

}  // namespace

Document parse(std::string_view text) {
  return Parser(text).parse();
}

}  // namespace footfall::bvh
