// Changes each field of a bundle in turn, those that are absent included, which a fuzzer seldom thinks of.
// Whatever still loads is played. Under the sanitisers, an index that validation overlooks ends the test.

#include <functional>

#include <gtest/gtest.h>

#include "footfall/v1/bundle.pb.h"
#include "shared/asset/bundle_message.h"
#include "shared/asset/limits.h"
#include "shared/asset/validate.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/shared/asset/full_character.h"

namespace footfall::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

using Trial = std::function<void(const FieldDescriptor&)>;

constexpr double kExtremes[] = {0.0, kMaxMagnitude, -kMaxMagnitude};

/// The first; a neighbour, or one past the end; far outside; and none.
std::vector<std::uint32_t> others_than(std::uint32_t index) {
  return {0, index + 1, 60000, kNone};
}

void vary_single(Message& message, const FieldDescriptor* field, const Trial& trial) {
  const auto& access = *message.GetReflection();
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_UINT32) {
    for (const std::uint32_t value : others_than(access.GetUInt32(message, field))) {
      access.SetUInt32(&message, field, value);
      trial(*field);
    }
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
    for (int value = 0; value <= field->enum_type()->value_count(); ++value) {
      access.SetEnumValue(&message, field, value);
      trial(*field);
    }
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    access.SetBool(&message, field, !access.GetBool(message, field));
    trial(*field);
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
    for (const double value : kExtremes) {
      access.SetFloat(&message, field, static_cast<float>(value));
      trial(*field);
    }
  } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) {
    for (const double value : kExtremes) {
      access.SetDouble(&message, field, value);
      trial(*field);
    }
  } else if (access.HasField(message, field)) {
    access.ClearField(&message, field);
    trial(*field);
  }
}

void vary_list(Message& message, const FieldDescriptor* field, const Trial& trial) {
  const auto& access = *message.GetReflection();
  const int last = access.FieldSize(message, field) - 1;
  if (last < 0) return;
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_UINT32) {
    for (const std::uint32_t value : others_than(access.GetRepeatedUInt32(message, field, last))) {
      access.SetRepeatedUInt32(&message, field, last, value);
      trial(*field);
    }
  }
  access.RemoveLast(&message, field);
  trial(*field);
  access.ClearField(&message, field);
  trial(*field);
}

/// Leaves `message` as it was.
void vary(Message& message, const Trial& trial) {
  const auto& access = *message.GetReflection();
  const std::string original = message.SerializeAsString();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    (field->is_repeated() ? vary_list : vary_single)(message, field, trial);
    message.ParseFromString(original);

    if (field->cpp_type() != FieldDescriptor::CPPTYPE_MESSAGE) continue;
    if (field->is_repeated()) {
      for (int item = 0; item < access.FieldSize(message, field); ++item)
        vary(*access.MutableRepeatedMessage(&message, field, item), trial);
    } else if (access.HasField(message, field)) {
      vary(*access.MutableMessage(&message, field), trial);
    }
  }
}

void sweep(const Character& character) {
  v1::Bundle message;
  ASSERT_TRUE(message.ParseFromString(bundle::write_message(character)));
  std::size_t played = 0;
  std::size_t refused = 0;
  vary(message, [&](const FieldDescriptor& field) {
    Character changed;
    if (!is_taken([&] { validate(changed = bundle::read_message(message.SerializeAsString())); })) {
      ++refused;
    } else if (changed != character) {
      EXPECT_NO_THROW(exercise(std::move(changed))) << field.full_name();
      ++played;
    }
  });
  std::cout << played << " were played, and " << refused << " refused\n";
  EXPECT_GT(played, 100U);
  EXPECT_GT(refused, 100U);
}

TEST(BundleSweep, WhatLoadsOfACharacterWithEveryFeaturePlays) {
  sweep(full_character());
}

TEST(BundleSweep, WhatLoadsOfAnImportedCharacterPlays) {
  sweep(hero_room().characters.front()->archetype.character());
}

}  // namespace
}  // namespace footfall::fuzz
