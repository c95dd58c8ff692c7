#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec3.hpp>

// Writes small FBX files for tests.

namespace footfall::fbx_writer {

enum class Encoding : std::uint8_t { kBinary7400, kBinary7500Compressed, kText };

using Id = std::int64_t;

struct ObjectName {
  std::string kind;
  std::string name;
};

/// An array of 32-bit words that binary files mark as floats, and text files print as integers.
struct Words {
  std::vector<std::int32_t> bits;
};

using Value = std::variant<std::int64_t, double, std::string, ObjectName, std::vector<std::int32_t>,
                           std::vector<std::int64_t>, std::vector<float>, Words>;

struct Record {
  std::string name;
  std::vector<Value> values;
  std::vector<Record> children;
};

using Properties = std::vector<Record>;

Record integer(const std::string& name, std::int64_t value);
Record number(const std::string& name, double value, const std::string& flags = "A");
Record triple(const std::string& name, const glm::dvec3& value);
Record time(const std::string& name, double seconds);

inline constexpr std::int32_t kHold = 0x2;
inline constexpr std::int32_t kHoldNext = 0x102;
inline constexpr std::int32_t kLinear = 0x4;
inline constexpr std::int32_t kAuto = 0x108;
inline constexpr std::int32_t kAutoClamped = 0x1108;
inline constexpr std::int32_t kAutoProgressive = 0x6108;
inline constexpr std::int32_t kTcb = 0x208;
inline constexpr std::int32_t kUser = 0x408;
inline constexpr std::int32_t kUserWeighted = 0x3000408;

struct Key {
  double seconds = 0.0;
  float value = 0.0f;
  std::int32_t flags = kLinear;
  glm::vec3 data{0.0f};      ///< The right and next left slopes, or tension, continuity and bias.
  std::int32_t weights = 0;  ///< Out of 9999: the right one, and 16 bits up, the next left one.
};

class File {
 public:
  Id object(const std::string& kind, const std::string& name, const std::string& subkind, Id owner,
            const Properties& properties = {});
  Id joint(const std::string& name, Id parent = 0, const Properties& properties = {});

  /// Each returns a layer: a new take's first, or the next of the last take.
  Id take(const std::string& name, double start, double end);
  Id layer(const Properties& properties);

  /// Keys one component, such as "d|X". `extras` are added to the curve's record.
  void animate(Id layer, Id target, const std::string& property, const std::string& component,
               const std::vector<Key>& keys, const std::vector<Record>& extras = {});

  void connect(Id part, Id owner, const std::string& property = "");

  [[nodiscard]] std::string bytes(Encoding encoding) const;

  Properties settings = {number("UnitScaleFactor", 100.0)};  ///< Metres, unless a test says otherwise.
  Properties model_template;
  std::vector<Record> header;
  std::vector<Record> objects;
  std::vector<Record> takes;

 private:
  std::vector<Record> connections_;
  Id last_id_ = Id{1} << 40;
  Id last_take_ = 0;
};

}  // namespace footfall::fbx_writer
