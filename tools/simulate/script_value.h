#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace footfall::simulation {

using Json = nlohmann::ordered_json;

/// A part of a script line. Each accessor checks the type, and throws an Error with the line and the key.
class Value {
 public:
  static constexpr double kLargest = 3e38;  ///< Any number fits a float.

  /// `json` outlives this. `place` is "file:line".
  Value(const Json& json, std::string place, std::string path = {})
      : json_(&json), place_(std::move(place)), path_(std::move(path)) {}

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_text() const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(double low = -kLargest, double high = kLargest) const;
  [[nodiscard]] double whole_number(double low, double high) const;
  [[nodiscard]] std::string text() const;

  [[nodiscard]] std::vector<Value> items() const;

  /// A list of exactly `count`.
  [[nodiscard]] std::vector<double> numbers(std::size_t count, double low = -kLargest,
                                            double high = kLargest) const;

  [[nodiscard]] std::vector<std::pair<std::string, Value>> members() const;
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value at(std::string_view key) const;
  [[nodiscard]] double number_or(std::string_view key, double fallback, double low = -kLargest,
                                 double high = kLargest) const;

  /// Refuses an object with any other key.
  void allow(const std::vector<std::string>& keys) const;

  /// The position of `name` in `known`.
  [[nodiscard]] std::size_t choose(std::string_view kind, std::string_view name,
                                   const std::vector<std::string>& known) const;

  /// `message`, after the place and the key.
  [[nodiscard]] std::string placed(std::string_view message) const;

  [[noreturn]] void fail(std::string_view message) const;

 private:
  void expect(bool holds, std::string_view wanted) const;

  const Json* json_;
  std::string place_;
  std::string path_;  ///< As "input.move".
};

}  // namespace footfall::simulation
