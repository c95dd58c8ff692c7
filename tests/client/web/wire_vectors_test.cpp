// The C++ side of the pinned vectors, whose layout docs/protocol.md gives. vectors.test.ts is the other.

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "client/core/replica.h"
#include "shared/wire/schema_message.h"
#include "tests/client/web/vector_script.h"

namespace footfall {
namespace {

using Numbers = std::vector<double>;

constexpr double kTolerance = 2e-5;  // A twenty-fifth of the finest step of a position.

Numbers numbers_of(EntityId id, const EntityView& view, int tick_rate) {
  const auto& [root, teleports, scale, recipe] = view.posture;
  const glm::dvec3 velocity = view.displacement * static_cast<double>(tick_rate);
  Numbers numbers{1.0 * id, root.position.x, root.position.y, root.position.z, root.yaw,
                  scale,    1.0 * teleports, velocity.x,      velocity.y,      velocity.z};
  numbers.insert(numbers.end(), view.parameters.begin(), view.parameters.end());
  numbers.insert(numbers.end(), view.curves.begin(), view.curves.end());
  const auto index = [](Index state) { return state == kNone ? -1.0 : state; };
  for (std::size_t i = 0; i < view.layers.size(); ++i) {
    const auto& [state, next, time, next_time, progress] = view.layers[i];
    numbers.insert(numbers.end(),
                   {index(state), time, index(next), next_time, progress, recipe.layer_weights[i]});
  }
  for (const auto& [turn, place, size] : view.joints) {
    numbers.insert(numbers.end(), {place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w, size});
  }
  return numbers;
}

Numbers numbers_of(const EntityEvent& sent) {
  const auto& [kind, layer, subject, event, weight] = sent.event;
  return {static_cast<double>(sent.tick),
          1.0 * sent.entity,
          static_cast<double>(kind),
          1.0 * layer,
          1.0 * subject,
          1.0 * event,
          weight};
}

/// A word, and then bytes or numbers.
struct Line {
  std::string word;
  Numbers numbers;
  std::string bytes;
};

bool holds_bytes(const std::string& word) {
  return word == "welcome" || word == "snapshot" || word == "malformed";
}

std::vector<Line> read_vectors() {
  std::ifstream file(FOOTFALL_WIRE_VECTORS);
  std::vector<Line> lines;
  for (std::string text; std::getline(file, text);) {
    if (text.starts_with('#')) continue;
    std::istringstream fields(text);
    Line& line = lines.emplace_back();
    fields >> line.word;
    if (holds_bytes(line.word) && fields >> text) line.bytes = absl::HexStringToBytes(text);
    for (double number = 0.0; fields >> number;) line.numbers.push_back(number);
  }
  return lines;
}

void write_vectors(const std::vector<Line>& lines) {
  std::ofstream file(FOOTFALL_WIRE_VECTORS);
  file << "# Pinned vectors for protocol version 1. docs/protocol.md says how to read them, and to pin them "
          "again.\n";
  for (const auto& [word, numbers, bytes] : lines) {
    file << word << (bytes.empty() ? "" : " " + absl::BytesToHexString(bytes));
    for (const double number : numbers) file << fmt::format(" {}", std::round(number * 1e6) / 1e6 + 0.0);
    file << '\n';
  }
}

template <typename Message>
Message parsed(const std::string& bytes) {
  Message message;
  EXPECT_TRUE(message.ParseFromString(bytes));
  return message;
}

/// The C++ client, taking lines.
class Follower {
 public:
  explicit Follower(const v1::Welcome& welcome)
      : replica_({schema_in(welcome)},
                 {PoseMode::kJoints, Encoding::kPacked, static_cast<int>(welcome.tick_rate()),
                  welcome.snapshot_interval()},
                 welcome.tick_rate()) {}

  bool accepts(const std::string& snapshot) {
    return replica_.apply(parsed<v1::Snapshot>(snapshot)).has_value();
  }

  /// The lines that follow a snapshot.
  void write_decoded(std::vector<Line>& lines) {
    for (const EntityId id : replica_.entities_at(static_cast<double>(replica_.newest_tick()))) {
      if (!replica_.terms().is_due(replica_.newest_tick(), id, replica_.stride_of(id))) continue;
      EXPECT_TRUE(replica_.newest(id, view_));
      lines.push_back({"entity", numbers_of(id, view_, replica_.terms().tick_rate)});
    }
    for (const EntityEvent& event : replica_.newest_events()) lines.push_back({"event", numbers_of(event)});
  }

  void write_frame(double render_tick, std::vector<Line>& lines) {
    std::vector<GameEvent> events;
    std::vector<ViewChange> changes;
    std::vector<SeenHit> hits;
    replica_.advance(render_tick, false, events, changes, hits);
    lines.push_back({"frame", {render_tick}});
    for (const EntityId id : replica_.drawn_entities()) {
      EXPECT_TRUE(replica_.draw(id, view_));
      lines.push_back({"drawn", numbers_of(id, view_, replica_.terms().tick_rate)});
    }
    for (const GameEvent& event : events) lines.push_back({"due", numbers_of(event)});
  }

 private:
  static Schema schema_in(const v1::Welcome& welcome) {
    Schema schema;
    EXPECT_TRUE(read_schema(welcome.characters(0), schema));
    return schema;
  }

  Replica replica_;
  EntityView view_;
};

void write_malformed(const v1::Snapshot& good, std::vector<Line>& lines) {
  const auto add = [&](auto spoil) {
    v1::Snapshot bad = good;
    spoil(bad);
    lines.push_back({"malformed", {}, bad.SerializeAsString()});
  };
  using v1::Snapshot;
  for (const auto field : {&Snapshot::mutable_packed_entities, &Snapshot::mutable_packed_joints,
                           &Snapshot::mutable_packed_events}) {
    add([&](Snapshot& bad) { (bad.*field)()->pop_back(); });
    add([&](Snapshot& bad) { (bad.*field)()->resize(1); });
    add([&](Snapshot& bad) { (bad.*field)()->push_back('\0'); });
    add([&](Snapshot& bad) { (bad.*field)()->replace(1, std::string::npos, 12, '\0').append(12, '\xff'); });
  }
  add([](Snapshot& bad) { bad.set_tick(1); });
  add([](Snapshot& bad) { bad.set_first_event(99); });
  add([](Snapshot& bad) { bad.clear_packed_entities(); });
  add([](Snapshot& bad) { bad.clear_appeared(); });
  add([](Snapshot& bad) { bad.add_appeared()->set_entity(1); });
  add([](Snapshot& bad) { bad.mutable_appeared(0)->set_character(1); });
  add([](Snapshot& bad) { bad.add_vanished(99); });
  add([](Snapshot& bad) { bad.add_paces()->set_entity(1); });
}

/// Entities and events are the encoders' own. Frames are the C++ client's, whose interpolation the server's
/// rewind shares.
void write_stream(std::uint32_t interval, std::vector<Line>& lines) {
  const ScriptedStream stream = scripted_stream(interval);
  Follower follower(stream.welcome);
  lines.push_back({"welcome", {}, stream.welcome.SerializeAsString()});
  Tick last = 0;
  for (const auto& [message, entities, events] : stream.snapshots) {
    if (message.tick() > last + interval) {
      // In the gap, frames run past the newest snapshot. So they are guessed, and later ones are eased.
      for (const double ahead : {0.5, 1.5})
        follower.write_frame(static_cast<double>(last) + ahead * interval, lines);
      write_malformed(message, lines);
    }
    last = message.tick();
    lines.push_back({"snapshot", {}, message.SerializeAsString()});
    for (const auto& [id, view] : entities) {
      lines.push_back({"entity", numbers_of(id, view, static_cast<int>(stream.welcome.tick_rate()))});
    }
    for (const EntityEvent& event : events) lines.push_back({"event", numbers_of(event)});
    EXPECT_TRUE(follower.accepts(message.SerializeAsString())) << "at tick " << last;
    if (last > interval) follower.write_frame(static_cast<double>(last) - 0.75 * interval, lines);
  }
}

void expect_pinned(const std::vector<Line>& lines, const std::vector<Line>& pinned) {
  ASSERT_FALSE(pinned.empty());
  for (std::size_t i = 0; i < std::min(lines.size(), pinned.size()); ++i) {
    SCOPED_TRACE(fmt::format("line {}", i + 2));
    ASSERT_EQ(lines[i].word, pinned[i].word);
    ASSERT_EQ(absl::BytesToHexString(lines[i].bytes), absl::BytesToHexString(pinned[i].bytes));
    ASSERT_EQ(lines[i].numbers.size(), pinned[i].numbers.size());
    for (std::size_t j = 0; j < lines[i].numbers.size(); ++j) {
      ASSERT_NEAR(lines[i].numbers[j], pinned[i].numbers[j], kTolerance) << "number " << j;
    }
  }
  EXPECT_EQ(lines.size(), pinned.size());
}

TEST(WireVectors, TheEncodersWriteThem) {
  std::vector<Line> lines;
  for (const std::uint32_t interval : {1U, 3U}) write_stream(interval, lines);
  if (std::getenv("FOOTFALL_PIN_VECTORS") != nullptr) write_vectors(lines);
  expect_pinned(lines, read_vectors());
}

TEST(WireVectors, TheClientDecodesAndDrawsThemAndRefusesTheMalformed) {
  const std::vector<Line> pinned = read_vectors();
  std::vector<Line> lines;
  v1::Welcome welcome;
  std::vector<std::string> snapshots;
  std::optional<Follower> follower;
  for (const Line& line : pinned) {
    if (holds_bytes(line.word)) lines.push_back(line);
    if (line.word == "welcome") {
      follower.emplace(welcome = parsed<v1::Welcome>(line.bytes));
      snapshots.clear();
    } else if (line.word == "snapshot") {
      ASSERT_TRUE(follower->accepts(snapshots.emplace_back(line.bytes)));
      follower->write_decoded(lines);
    } else if (line.word == "frame") {
      follower->write_frame(line.numbers.at(0), lines);
    } else if (line.word == "malformed") {
      Follower twin(welcome);
      for (const std::string& snapshot : snapshots) ASSERT_TRUE(twin.accepts(snapshot));
      EXPECT_FALSE(twin.accepts(line.bytes)) << "line " << lines.size() + 1;
    }
  }
  expect_pinned(lines, pinned);
}

}  // namespace
}  // namespace footfall
