#include "server/record/stored_command.h"

#include <cmath>
#include <concepts>
#include <limits>
#include <type_traits>

#include "footfall/v1/recording.pb.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

using Message = v1::recording::Command;

/// In the order of `Message::Kind`, from 1.
using Stored =
    std::variant<command::Spawn, command::Remove, command::Teleport, command::SetParameter,
                 command::SetVariable, command::SetLayerWeight, command::SetSpeed, command::SetGoal,
                 command::ClearGoal, command::SetOverride, command::Play, command::CrossFade,
                 command::MatchTarget, command::AddImpulse, command::ReportHit>;
static_assert(std::variant_size_v<Stored> == Message::Kind_MAX);
static_assert(std::variant_size_v<Stored> + 3 == std::variant_size_v<Command>,
              "all are stored but Kick, SetInput and SetTarget");
static_assert(TimeUnit{1} == TimeUnit::kSeconds && GoalSpace{1} == GoalSpace::kModel &&
                  GoalSpace{2} == GoalSpace::kJoint,
              "recording.proto gives these numbers");

template <typename Value, typename... Types>
concept Is = (std::same_as<std::remove_const_t<Value>, Types> || ...);

/// Passes the fields of a value to `io`, which reads or writes them. The bindings name every member, so one
/// that is added to a command does not compile until it is stored.
template <typename Io, typename Value>
void each_field(Io& io, Value& value) {
  if constexpr (Is<Value, glm::dvec2>) {
    io(value.x, value.y);
  } else if constexpr (Is<Value, glm::dvec3, glm::vec3>) {
    io(value.x, value.y, value.z);
  } else if constexpr (Is<Value, glm::quat>) {
    io(value.x, value.y, value.z, value.w);
  } else if constexpr (Is<Value, Root>) {
    io(value.position, value.yaw);
  } else if constexpr (Is<Value, Goal>) {
    auto& [space, unread_joint, position, rotation, hint, position_weight, rotation_weight, hint_weight] =
        value;
    io(space, position, rotation, hint, position_weight, rotation_weight, hint_weight);
  } else if constexpr (Is<Value, CrossFade>) {
    auto& [duration, offset, progress, unit] = value;
    io(duration, offset, progress, unit);
  } else if constexpr (Is<Value, MatchTarget>) {
    auto& [position, rotation, unread_joint, position_weight, rotation_weight, start, end, complete] = value;
    io(position, rotation, position_weight, rotation_weight, start, end, complete);
  } else if constexpr (Is<Value, command::Spawn>) {
    auto& [character, place, private_player] = value;
    io(character, place);
  } else if constexpr (Is<Value, command::Remove>) {
    auto& [entity] = value;
    io(entity);
  } else if constexpr (Is<Value, command::Teleport>) {
    auto& [entity, position, yaw] = value;
    io(entity, position, yaw);
  } else if constexpr (Is<Value, command::SetParameter, command::SetVariable, command::SetLayerWeight>) {
    auto& [entity, name, setting] = value;
    io(entity, name, setting);
  } else if constexpr (Is<Value, command::SetSpeed, command::ClearGoal, command::SetOverride,
                          command::AddImpulse>) {
    auto& [entity, argument] = value;
    io(entity, argument);
  } else if constexpr (Is<Value, command::SetGoal>) {
    auto& [entity, chain, goal, joint] = value;
    io(entity, chain, joint, goal);
  } else if constexpr (Is<Value, command::Play>) {
    auto& [entity, state, layer, time, unit] = value;
    io(entity, state, layer, time, unit);
  } else if constexpr (Is<Value, command::CrossFade>) {
    auto& [entity, state, layer, fade] = value;
    io(entity, state, layer, fade);
  } else if constexpr (Is<Value, command::MatchTarget>) {
    auto& [entity, target, joint] = value;
    io(entity, joint, target);
  } else {
    static_assert(Is<Value, command::ReportHit>);
    auto& [entity, attacker, hitbox, point, cause, blocked] = value;
    io(entity, attacker, hitbox, point, cause, blocked);
  }
}

class Writer {
 public:
  explicit Writer(Message& message) : message_(message) {}

  template <typename... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

 private:
  void write(const std::string& name) { message_.add_names(name); }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <typename... Choices>
  void write(const std::variant<Choices...>& value) {
    write(value.index());
    std::visit(*this, value);
  }

  template <typename Value>
  void write(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      message_.add_numbers(static_cast<double>(value));
    } else {
      each_field(*this, value);
    }
  }

  Message& message_;
};

class Reader {
 public:
  explicit Reader(const Message& message) : message_(message) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

  /// Reads alternative number `index`.
  template <std::size_t kAt = 0, typename... Choices>
  void choose(std::size_t index, std::variant<Choices...>& value) {
    if (index == kAt) {
      read(value.template emplace<kAt>());
    } else if constexpr (kAt + 1 < sizeof...(Choices)) {
      choose<kAt + 1>(index, value);
    } else {
      require(false);
    }
  }

  void finish() const { require(names_ == message_.names_size() && numbers_ == message_.numbers_size()); }

 private:
  void require(bool condition) const {
    if (!condition) throw Error("a command of kind " + std::to_string(message_.kind()) + " is malformed");
  }

  double number() {
    require(numbers_ < message_.numbers_size());
    return message_.numbers(numbers_++);
  }

  template <typename Whole>
  Whole whole(Whole most) {
    const double value = number();
    require(value >= 0.0 && value <= static_cast<double>(most) && value == std::floor(value));
    return static_cast<Whole>(static_cast<std::uint32_t>(value));
  }

  void read(double& value) { value = number(); }
  void read(float& value) { value = static_cast<float>(number()); }
  void read(bool& value) { value = whole(true); }
  void read(EntityId& value) { value = whole(std::numeric_limits<EntityId>::max()); }
  void read(TimeUnit& value) { value = whole(TimeUnit::kSeconds); }
  void read(GoalSpace& value) { value = whole(GoalSpace::kJoint); }

  void read(std::string& name) {
    require(names_ < message_.names_size());
    name = message_.names(names_++);
  }

  template <typename Value>
  void read(std::optional<Value>& value) {
    if (whole(true)) read(value.emplace());
  }

  template <typename... Choices>
  void read(std::variant<Choices...>& value) {
    choose(whole(sizeof...(Choices) - 1), value);
  }

  template <typename Value>
  void read(Value& value) {
    each_field(*this, value);
  }

  const Message& message_;
  int names_ = 0;
  int numbers_ = 0;
};

template <typename Value, std::size_t kAt = 0>
constexpr Message::Kind kind_of() {
  if constexpr (std::same_as<Value, std::variant_alternative_t<kAt, Stored>>) {
    return static_cast<Message::Kind>(kAt + 1);
  } else {
    return kind_of<Value, kAt + 1>();
  }
}

}  // namespace

void write_command(const Command& command, Message& message) {
  const auto write = [&]<typename Value>(const Value& value) {
    if constexpr (Is<Value, command::Kick, command::SetInput, command::SetTarget>) {
      throw Error("a journal holds the effects of Kick, SetInput and SetTarget, and not those commands");
    } else {
      message.set_kind(kind_of<Value>());
      Writer{message}(value);
    }
  };
  std::visit(write, command);
}

Command read_command(const Message& message) {
  if (message.kind() > Message::Kind_MAX) {
    throw Error("a command is of kind " + std::to_string(message.kind()) + ", which is new; update Footfall");
  }
  Stored stored;
  Reader reader(message);
  reader.choose(static_cast<std::size_t>(message.kind()) - 1, stored);
  reader.finish();
  return std::visit([](auto& value) { return Command(std::move(value)); }, stored);
}

}  // namespace footfall
