#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/asset/character.h"

// What the parts of `validate` share.

namespace footfall::validation {

/// Checks one part of a character, and throws an Error that says which.
class Checker {
 public:
  explicit Checker(std::string where) : where_(std::move(where)) {}

  /// The checker of a named part of this one. It checks the name.
  [[nodiscard]] Checker within(std::string_view kind, std::string_view name) const;

  /// The same for a part with no name. Messages count from 1.
  [[nodiscard]] Checker within(std::string_view kind, std::size_t position) const;

  [[noreturn]] void fail(std::string_view cause) const;

  void require(bool holds, std::string_view cause) const {
    if (!holds) fail(cause);
  }

  void at_most(std::size_t count, std::size_t limit, std::string_view things) const;
  void index(std::size_t value, std::size_t size, std::string_view thing) const;
  void index_or_none(Index value, std::size_t size, std::string_view thing) const;
  void between(double value, double low, double high, std::string_view what) const;

  /// Within kMaxMagnitude.
  void number(double value, std::string_view what) const;
  void vector(const glm::dvec3& value, std::string_view what) const;
  void rotation(const glm::quat& value, std::string_view what) const;
  void text(std::string_view value, std::string_view what) const;
  void unique(std::vector<std::string> names, std::string_view things) const;

  template <typename Enum>
  void enumerator(Enum value, Enum last, std::string_view what) const {
    index(static_cast<std::size_t>(value), static_cast<std::size_t>(last) + 1, what);
  }

  /// Indices into a list of `size`, each above the one before.
  void rising(const std::vector<Index>& values, std::size_t size, std::string_view thing) const;

  void event(const Character& character, const ClipEventId& id) const;

  /// A float or an int parameter, or none.
  void numeric_parameter(const Controller& controller, Index parameter, std::string_view use) const;

 private:
  std::string where_;  ///< As "layer 'Base', state 'Idle'"; empty for the character itself.
};

void check_clips(const Character& character);

void check_layers(const Character& character);

/// After `check_layers`, since a tree is named by a state that plays it.
void check_motions(const Character& character);

/// After the layer's indices have been checked.
void check_routing(const Layer& layer, const Checker& check);

/// The capsule, foot IK, hitboxes, attachments, weapons and guards.
void check_fittings(const Character& character);

void check_controls(const Character& character);

}  // namespace footfall::validation
