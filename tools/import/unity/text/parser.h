#pragma once

#include "tools/import/unity/text/tree.h"

namespace footfall::unity {

/// Fills the tree's cells and documents from its text. Throws Error.
///
/// This reads the part of YAML that Unity writes, in one pass and with no allocation for a value. Unity's
/// files are not quite YAML, and a clip can be tens of megabytes: see docs/unity.md for the comparison.
void parse(Tree& tree);

}  // namespace footfall::unity
