#pragma once

#include <string>
#include <vector>

#include "tools/import/character/load_character.h"

namespace footfall {

/// A character's mesh for the browser: one .glb file that refers to no other, with no animations.
/// Each node that is a joint has `footfallJoint` and `footfallScale` in its extras; see docs/protocol.md.
/// Empty unless the model is glTF and has a mesh. A fault only costs the mesh, or an image, and a warning.
[[nodiscard]] std::string pack_mesh(const ModelFile& model, std::vector<std::string>& warnings);

}  // namespace footfall
