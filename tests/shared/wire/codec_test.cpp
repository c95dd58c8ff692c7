#include <cmath>

#include <gtest/gtest.h>

#include "shared/pose/poser.h"
#include "shared/wire/entity_decoder.h"
#include "shared/wire/entity_encoder.h"
#include "shared/wire/packed_events.h"
#include "shared/wire/plain.h"
#include "shared/wire/record_list.h"
#include "shared/wire/schema_message.h"
#include "tests/support/character_builder.h"
#include "tests/support/padded_bits.h"
#include "tests/support/random_character.h"

namespace footfall {
namespace {

std::string hex(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    for (const int shift : {4, 0}) text += "0123456789abcdef"[(byte >> shift) & 15];
  }
  return text;
}

/// An animator and a root, yielding what a server would encode.
class Performer {
 public:
  explicit Performer(Character played)
      : character(std::move(played)),
        schema(schema_of(character, 0)),
        animator(character),
        words_(animator.state_size() / 8) {
    animator.reset(state());
  }

  AnimatorState state() { return std::as_writable_bytes(std::span(words_)); }

  const EntityView& step() {
    const Root before = view.posture.root;
    animator.update(state(), before, 1.0 / 30.0, output_);
    view.posture.root = moved(before, output_.root_delta);
    view.posture.scale = static_cast<float>(animator.scale(state()));
    view.posture.recipe = output_.recipe;
    view.displacement = view.posture.root.position - before.position;
    view.turn = wrap_angle(output_.root_delta.yaw);
    view.parameters.assign(animator.parameters(state()).begin(), animator.parameters(state()).end());
    view.curves.assign(animator.curves(state()).begin(), animator.curves(state()).end());
    view.layers.clear();
    for (std::size_t layer = 0; layer < schema.layers.size(); ++layer) {
      view.layers.push_back(animator.layer(state(), static_cast<Index>(layer)));
    }
    encoder.advance(view, scratch_);
    return view;
  }

  [[nodiscard]] EntityView sent() const { return read(encoder.track()); }

  static EntityView read(const Track& track) {
    EntityView result;
    track.read(result);
    return result;
  }

  const Character character;
  const Schema schema;
  const Animator animator;
  EntityEncoder encoder{schema};
  EntityView view;

 private:
  std::vector<std::uint64_t> words_;
  AnimatorOutput output_;
  EncoderScratch scratch_;
};

/// Gives a decoder this tick's record, and checks that it takes all of it.
void follow(EntityDecoder& decoder, EntityEncoder& encoder, PoseMode pose, bool resync) {
  const BitSpan record = resync ? encoder.resync(pose) : encoder.update(pose);
  const std::string bytes = padded(record);
  BitReader reader(bytes);
  if (resync) {
    decoder.read_resync(reader);
  } else if (reader.at_end()) {
    decoder.coast();
  } else {
    decoder.read_update(reader);
  }
  ASSERT_TRUE(reader.ok());
  ASSERT_EQ(reader.position(), record.size);
}

TEST(Bits, NumbersTakeTheBitsThatTheProtocolGives) {
  std::string bytes;
  BitWriter writer(bytes);
  writer.number(0);     // 1
  writer.number(1);     // 0 1
  writer.number(6);     // 0 0 0 1, then 0 1: the low bits of 110
  writer.number(5, 3);  // 1, then 1 0 1
  writer.finish();
  EXPECT_EQ(hex(bytes), "4517");  // 10100010 11101000, each byte read from its lowest bit.
}

TEST(Bits, RecordsAreJoinedWithNoPadding) {
  const std::string word = "\xff\xff\xff\xff\xff\xff\xff\xff";
  std::string bytes;
  RecordListWriter list(bytes);
  list.add({word.data(), 2});  // 1, then 1 1
  list.add({});                // 0
  list.add({word.data(), 5});  // 1, then 1 1 1 1 1
  list.finish();
  EXPECT_EQ(hex(bytes), "f703");

  RecordListWriter idle(bytes);
  idle.add({});
  idle.finish();
  EXPECT_EQ(bytes, "");
}

TEST(Bits, SpansOfAnyLengthGoAtAnyOffset) {
  Random random(1);
  const std::array words{random.next(), random.next(), random.next()};
  for (int offset = 0; offset <= 64; ++offset) {
    for (std::size_t size = 0; size <= 192; ++size) {
      std::string bytes;
      BitWriter writer(bytes);
      writer.bits(0, offset);
      writer.bits({reinterpret_cast<const char*>(words.data()), size});
      writer.finish();
      BitReader reader(bytes);
      ASSERT_EQ(reader.bits(offset), 0U);
      for (std::size_t i = 0; i < size; ++i)
        ASSERT_EQ(reader.bits(1), words[i / 64] >> i % 64 & 1) << offset << " " << i;
      reader.finish();
      ASSERT_TRUE(reader.ok() && reader.at_end());
    }
  }
}

TEST(Grid, HalvesRoundAwayFromZero) {
  for (const auto& [value, steps] : {std::pair(0.49, 0), {0.5, 1}, {1.49, 1}, {1.5, 2}, {2.0, 2}, {0.0, 0}}) {
    EXPECT_EQ(Grid{}.steps(value), steps);
    EXPECT_EQ(Grid{}.steps(-value), -steps);
  }
  EXPECT_EQ(Grid{}.steps(1e300), Grid::kLimit);
  EXPECT_EQ(Grid{}.steps(-1e300), -Grid::kLimit);
}

TEST(Bits, EveryLengthOfNumberComesBack) {
  Random random(1);
  for (int order = 0; order <= 48; ++order) {
    std::vector<std::uint64_t> values{0, UINT64_MAX};
    for (int shift = 0; shift < 64; ++shift) values.push_back((random.next() | 1ULL << 63) >> shift);
    std::string bytes;
    BitWriter writer(bytes);
    for (const std::uint64_t value : values) writer.number(value, order);
    writer.finish();
    BitReader reader(bytes);
    for (const std::uint64_t value : values) ASSERT_EQ(reader.number(order), value) << "order " << order;
    reader.finish();
    EXPECT_TRUE(reader.ok() && reader.at_end());
  }
}

TEST(Bits, AReaderFailsPastItsEndOrItsRange) {
  BitReader short_reader("\x01");
  EXPECT_EQ(short_reader.bits(9), 0U);
  EXPECT_FALSE(short_reader.ok());

  const std::string zeros(40, '\0');
  BitReader endless(zeros);
  EXPECT_EQ(endless.number(), 0U);
  EXPECT_FALSE(endless.ok());

  BitReader too_high("\x03");
  EXPECT_EQ(too_high.index(3), 0U);
  EXPECT_FALSE(too_high.ok());
}

TEST(Quantise, WeightsThatSummedToOneStillDo) {
  Recipe recipe{.entries = std::vector(7, RecipeEntry{.clip = 0, .weight = 1.0f / 7.0f})};
  recipe.entries.push_back({.clip = 1, .weight = 1e-5f});
  quantise(recipe, {.phase_bits = 12, .weight_bits = 10});
  ASSERT_EQ(recipe.entries.size(), 7U);
  float total = 0.0f;
  for (const RecipeEntry& entry : recipe.entries) {
    EXPECT_NEAR(entry.weight, 1.0f / 7.0f, 1.0f / 1024.0f);
    total += entry.weight;
  }
  EXPECT_EQ(total, 1.0f);
}

void expect_close(const EntityView& sent, const EntityView& exact, const Schema& schema) {
  EXPECT_LT(glm::distance(sent.posture.root.position, exact.posture.root.position), 0.00044);
  EXPECT_LT(std::abs(wrap_angle(sent.posture.root.yaw - exact.posture.root.yaw)), to_radians(0.0056));
  EXPECT_LT(glm::distance(sent.displacement, exact.displacement), 0.00087);
  Recipe recipe = exact.posture.recipe;
  quantise(recipe, schema.precision);
  EXPECT_TRUE(sent.posture.recipe == recipe);
  for (std::size_t i = 0; i < exact.parameters.size(); ++i)
    EXPECT_NEAR(sent.parameters[i], exact.parameters[i], 0.0005);
  for (std::size_t i = 0; i < exact.curves.size(); ++i) EXPECT_NEAR(sent.curves[i], exact.curves[i], 0.0005);
  for (std::size_t i = 0; i < exact.layers.size(); ++i) {
    EXPECT_EQ(sent.layers[i].state, exact.layers[i].state);
    EXPECT_EQ(sent.layers[i].next, exact.layers[i].next);
    EXPECT_NEAR(sent.layers[i].time, exact.layers[i].time,
                std::ldexp(0.5, -static_cast<int>(schema.precision.phase_bits)));
    EXPECT_NEAR(sent.layers[i].progress, exact.layers[i].progress, 0.0005);
  }
}

class RandomControllers : public testing::TestWithParam<Manners> {};

TEST_P(RandomControllers, EveryKindOfClientDecodesWhatTheServerHolds) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Performer performer(random_character(seed));
    Random random(seed);
    EntityDecoder full(performer.schema, PoseMode::kRecipe);
    EntityDecoder laggard(performer.schema, PoseMode::kRecipe);
    EntityDecoder thin(performer.schema, PoseMode::kNoPose);
    for (int tick = 0; tick < 240 && !HasFailure(); ++tick) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick);
      if (tick % 120 < 70)
        command_at_random(random, performer.character, performer.animator, performer.state(), GetParam());
      if (random.chance(0.02)) {
        performer.view.posture.root = {{random.between(-1e4, 1e4), 0.0, 5.0}, random.between(-3.0, 3.0)};
        ++performer.view.posture.teleports;
      }
      const EntityView& exact = performer.step();
      EntityView sent = performer.sent();
      if (GetParam() == Manners::kTame) expect_close(sent, exact, performer.schema);

      follow(full, performer.encoder, PoseMode::kRecipe, tick == 0);
      EXPECT_TRUE(Performer::read(full.track()) == sent);
      if (tick % 50 >= 30) {
        follow(laggard, performer.encoder, PoseMode::kRecipe, tick % 50 == 30);
        EXPECT_TRUE(Performer::read(laggard.track()) == sent);
      }

      v1::Entity message;
      EntityView plain;
      write_plain(1, sent, PoseMode::kRecipe, message);
      EXPECT_TRUE(read_plain(message, performer.schema, plain) && plain == sent);

      follow(thin, performer.encoder, PoseMode::kNoPose, tick == 0);
      sent.posture.recipe.entries.clear();
      sent.posture.recipe.goals.clear();
      EXPECT_TRUE(Performer::read(thin.track()) == sent);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Codec, RandomControllers, testing::Values(Manners::kTame, Manners::kHostile),
                         [](const auto& test) { return test.param == Manners::kTame ? "Tame" : "Hostile"; });

TEST(Codec, DamagedRecordsStillGiveAFinitePose) {
  std::size_t refused = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Performer performer(random_character(seed));
    const Poser poser(performer.character);
    PoseScratch scratch;
    std::vector<JointPose> joints(poser.joint_count());
    Random random(seed);
    EntityDecoder decoder(performer.schema, PoseMode::kRecipe);
    for (int tick = 0; tick < 200; ++tick) {
      command_at_random(random, performer.character, performer.animator, performer.state());
      performer.step();
      const bool resync = tick % 3 == 0;
      std::string bytes = padded(resync ? performer.encoder.resync(PoseMode::kRecipe)
                                        : performer.encoder.update(PoseMode::kRecipe));
      if (!bytes.empty()) bytes[random.below(bytes.size())] = static_cast<char>(random.next());
      BitReader reader(bytes);
      resync ? decoder.read_resync(reader) : decoder.read_update(reader);
      refused += reader.ok() ? 0U : 1U;
      poser.pose(Performer::read(decoder.track()).posture.recipe, scratch, joints);
      for (const JointPose& joint : joints) ASSERT_FALSE(glm::any(glm::isnan(joint.position))) << seed;
    }
  }
  EXPECT_GT(refused, 100U);
}

Character walker() {
  CharacterBuilder builder;
  builder.parameter("Speed", ParameterType::kFloat, 1.5);
  builder.clip_state("Walk", 1.1);
  builder.animate_root(0, {0.0, 0.0, 1.65});
  return builder.character;
}

TEST(Codec, ASteadyWalkerSoonSendsAlmostNothing) {
  Performer performer(walker());
  std::size_t bytes = 0;
  for (int tick = 0; tick < 3030; ++tick) {
    performer.step();
    if (tick >= 30) bytes += padded(performer.encoder.update(PoseMode::kRecipe)).size();
  }
  EXPECT_LT(bytes, 3000 / 20);
}

TEST(Codec, TheWireFormatIsPinned) {
  Performer performer(walker());
  performer.step();
  EXPECT_EQ(hex(padded(performer.encoder.resync(PoseMode::kRecipe))),
            "054636b202084000001212025008400583002008008a165ee115018408028020004818");
  std::string updates;
  for (int tick = 0; tick < 40; ++tick) {
    if (tick == 5) performer.animator.set_parameter(performer.state(), 0, 2.0);
    performer.step();
    updates += hex(padded(performer.encoder.update(PoseMode::kRecipe))) + ".";
  }
  EXPECT_EQ(updates,
            "264010180200.0a07.66...d5080002.0e04...08.04...08.04...08.04..."
            "bbaa6a0f3e01..........3200.20.0c.......");
}

TEST(PackedEvents, ComeBackInOrderAndRefuseTruncation) {
  const std::vector<EntityEvent> events{{90, 7, {EventKind::kClip, 0, 3, 1, 0.25f}},
                                        {90, 7, {EventKind::kStateExit, 2, 300}},
                                        {99, UINT32_MAX, {EventKind::kStateEnter, 254, 0}},
                                        {100, 1, {EventKind::kClip, 1, 16000, 900, 3.0f}}};
  std::string bytes;
  pack_events(events, 100, bytes);
  std::vector<EntityEvent> unpacked;
  ASSERT_TRUE(unpack_events(bytes, 100, unpacked));
  EXPECT_EQ(unpacked, events);
  for (std::size_t size = 1; size < bytes.size(); ++size)
    EXPECT_FALSE(unpack_events(bytes.substr(0, size), 100, unpacked));
}

TEST(Plain, RefusesWhatCouldNotBePosed) {
  Performer performer(walker());
  performer.step();
  const auto accepts = [&](const std::function<void(v1::Entity&)>& change) {
    v1::Entity message;
    EntityView view;
    write_plain(1, performer.sent(), PoseMode::kRecipe, message);
    change(message);
    return read_plain(message, performer.schema, view);
  };
  EXPECT_TRUE(accepts([](v1::Entity&) {}));
  EXPECT_FALSE(accepts([](v1::Entity& entity) { entity.mutable_entries(0)->set_clip(1); }));
  EXPECT_FALSE(accepts([](v1::Entity& entity) { entity.mutable_entries(0)->set_phase(1.5f); }));
  EXPECT_FALSE(accepts([](v1::Entity& entity) { entity.mutable_layers(0)->set_state(1); }));
  EXPECT_FALSE(accepts([](v1::Entity& entity) { entity.set_yaw(NAN); }));
  EXPECT_FALSE(accepts([](v1::Entity& entity) { entity.add_goals(); }));
  EXPECT_FALSE(accepts([](v1::Entity& entity) { entity.clear_parameters(); }));
}

TEST(Plain, AStatesEventNamesItsBehaviours) {
  Character character = walker();
  character.controller.layers[0].states[0].behaviours = {"PlaySound"};
  v1::Event message;
  write_plain({1, 1, {EventKind::kStateExit}}, schema_of(character, 0), message);
  ASSERT_EQ(message.behaviours_size(), 1);
  EXPECT_EQ(message.behaviours(0), "PlaySound");
}

TEST(Schema, CrossesTheWireWithItsEventPayloads) {
  Character character = walker();
  character.clips[0].events.push_back({"Step", 0.5, 0.25f, -7, "left", "Dust"});
  v1::CharacterInfo message;
  write_schema(schema_of(character, 42), message);
  Schema schema;
  ASSERT_TRUE(read_schema(message, schema));
  EXPECT_TRUE(describes(schema, character));
  EXPECT_EQ(schema.bundle_hash, 42U);
  EXPECT_EQ(schema.clips[0].events[0], (ClipEvent{"Step", 0.0, 0.25f, -7, "left", "Dust"}));
  message.set_phase_bits(60);
  EXPECT_FALSE(read_schema(message, schema));
}

TEST(Schema, DescribesNoCharacterWithAnotherNumberOfAnything) {
  const Character character = random_character(1);
  const std::vector<std::function<void(Schema&)>> changes{
      [](Schema& schema) { schema.clips[0].events.emplace_back(); },
      [](Schema& schema) { schema.layers[0].states.pop_back(); },
      [](Schema& schema) { schema.parameters.pop_back(); },
      [](Schema& schema) { schema.curves.emplace_back(); },
      [](Schema& schema) { schema.hitboxes.emplace_back(); }};
  for (const auto& change : changes) {
    Schema schema = schema_of(character, 0);
    ASSERT_TRUE(describes(schema, character));
    change(schema);
    EXPECT_FALSE(describes(schema, character));
  }
}

}  // namespace
}  // namespace footfall
