#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/asset/find_states.h"
#include "shared/asset/suggest.h"
#include "tools/import/rules/emitter.h"

// The calls whose arguments are names and not values: held(run), state(Idle), curve(Reach).

namespace footfall::rules {

/// Compiles the arguments of such a call, between its brackets. Gives nothing if `function` is not one.
[[nodiscard]] std::optional<Type> compile_reference(std::string_view function, const Emitter& out);

[[nodiscard]] std::vector<std::string> reference_names();

/// Fails unless exactly one state has the name.
[[nodiscard]] StateRef find_one_state(const Name& name, const Emitter& out);

/// Emits `op` with the set that holds just `state`.
void emit_for_state(Op op, StateRef state, const Emitter& out);

void emit_phase(StateRef state, const Emitter& out);

/// Reads a name in brackets, and finds it in `items`.
template <typename List>
[[nodiscard]] Index read_name_of(std::string_view kind, const List& items, Scanner& scanner) {
  const Name name = scanner.bracketed_name();
  const Index index = index_by_name(items, name.text);
  if (index == kNone) scanner.fail(name.offset, unknown_name(kind, name.text, names_of(items)));
  return index;
}

}  // namespace footfall::rules
