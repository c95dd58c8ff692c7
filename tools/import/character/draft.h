#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/asset/error.h"
#include "tools/import/bake/bake.h"
#include "tools/import/character/load_character.h"
#include "tools/import/character/sources.h"
#include "tools/import/unity/graph/import_unity.h"
#include "tools/import/yaml/value.h"

// The parts of the character file's reader. Each adds to one Draft, and throws an Error with file and line.

namespace footfall {
class Avatar;
}

namespace footfall::yaml {

/// A character being read.
struct Draft {
  Sources sources;
  Sources::Report progress;
  Sources::Report warn;
  Source* model = nullptr;
  Character character;
  Anatomy body;
  std::shared_ptr<const Avatar> avatar;  ///< The model's, if it is a humanoid.
  std::vector<Footage> footage;          ///< One for each clip.

  UnityOptions unity;  ///< As far as the command line gives them.
  UnityOrigin origin;
  SourcePose unity_pose;
};

// read_controller.cpp
/// Imports the controller that `file` wraps, and returns `file` less the clips and overrides that it dealt
/// with.
[[nodiscard]] Value read_controller(const Value& file, Draft& draft);

/// Starts the draft from what Unity's files hold.
void adopt(UnityImport imported, Draft& draft);

/// Most likely such a clip was meant to replace one whose name it misspells.
void warn_of_unplayed_clips(const Value& file, const Draft& draft);

// read_lone_file.cpp
/// Each take or clip of an animation file is a state, and one of them loops.
void read_lone_file(const std::string& file, const LoadOptions& options, Draft& draft);

// read_character.cpp
void read_character(const Value& file, Draft& draft);

/// A layer with one state for each clip.
[[nodiscard]] Layer layer_of_clips(Character& character);

// read_clips.cpp
void read_model(const Value& file, Draft& draft);
void read_clips(const Value& file, Draft& draft);

/// Makes a clip, with default settings, of each take of the model.
void add_all_takes(Draft& draft);

/// Appends a clip that no override replaces. Throws Error past the limit.
Index add_clip(Clip clip, Footage footage, Draft& draft);

// read_humanoid.cpp
/// Sets the body, and the avatar of a humanoid. An avatar that is set already stands.
void read_body(const Value& file, Draft& draft);

/// Gives a mirror image to each clip of a humanoid that a state may play mirrored, if it has none.
void add_mirrored_twins(const Value& file, Draft& draft);

// read_keys.cpp
/// The moment that a mapping gives by `time`, `phase` or `frame`.
[[nodiscard]] double read_phase(const Value& moment, const Footage& footage);

/// The same, which must lie within the clip.
[[nodiscard]] double read_inner_phase(const Value& moment, const Footage& footage);

[[nodiscard]] std::vector<CurveKey> read_curve(const Value& curve, const Footage& footage);
[[nodiscard]] KeyedJoint read_keyed_joint(const Value& entry, const Footage& footage,
                                          const Skeleton& skeleton);
[[nodiscard]] std::vector<ClipEvent> read_events(std::span<const Value> events, const Footage& footage);

// read_rig.cpp
/// A joint's name, which may leave out its namespace.
[[nodiscard]] Index read_joint(const Value& name, const Skeleton& skeleton);

void read_added_joints(const Value& file, Skeleton& skeleton);

/// Whether a word is a body part or a joint.
[[nodiscard]] bool names_joints(const Value& word, const Draft& draft);

[[nodiscard]] Mask read_mask(const Value& mask, const Draft& draft);
[[nodiscard]] IkChain read_ik_chain(const Value& entry, const Draft& draft);

// read_fittings.cpp
/// Before the states, which may test where an attachment is.
void read_fittings(const Value& file, Draft& draft);

/// Once all the clips are there, mirrored twins too.
void read_attachment_moves(const Value& file, Character& character);

// read_conditions.cpp
[[nodiscard]] Index read_parameter(const Value& name, const Controller& controller, ParameterType type);

/// One list of conditions for each alternative.
[[nodiscard]] std::vector<std::vector<Condition>> read_conditions(const Value& when,
                                                                  const Controller& controller);

// read_motion.cpp
/// A clip's name, or a mapping that has a clip, a tree or neither, and otherwise only `other_keys`.
[[nodiscard]] Index read_motion(const Value& motion, Keys other_keys, Character& character);

[[nodiscard]] Index add_clip_motion(Controller& controller, Index clip);

// read_states.cpp
/// Fills in the machines, states and Any State transitions of `layer` from the mapping that holds them.
void read_states(const Value& holder, Layer& layer, Draft& draft);

/// A motion for each state of `source`, from entries that name some of them.
[[nodiscard]] std::vector<Index> read_synced_motions(std::span<const Value> entries, const Layer& source,
                                                     const std::string& layer_name, Draft& draft);

// read_layers.cpp
void read_layers(const Value& file, Draft& draft);
void read_overrides(const Value& file, Character& character);

// settle_loops.cpp
/// Loops the rough cycles that the controller plays as cycles, unless `file` gives them a `loop`.
void settle_loops(const Value& file, Draft& draft);

/// Fails at the first entry past the limit. `what` is a plural.
void check_count(std::span<const Value> entries, std::size_t limit, std::string_view what);

/// Runs something that knows nothing of the file, and gives its Error a place.
template <typename Action>
decltype(auto) at(const Value& node, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    node.fail(error.what());
  }
}

/// Adds what was being read, such as "clip 'Walk'", to the end of an Error.
template <typename Action>
decltype(auto) within(const std::string& subject, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.what() + (" (in " + subject + ")"));
  }
}

}  // namespace footfall::yaml
