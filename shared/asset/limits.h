#pragma once

#include <cstddef>

// What a character may hold. Each limit is far above real use, and costs a small character nothing.

namespace footfall {

inline constexpr std::size_t kMaxJoints = 4096;      ///< A film rig with a face has about 700.
inline constexpr std::size_t kMaxClips = 16384;      ///< Large games ship a few thousand for a character.
inline constexpr std::size_t kMaxKeys = 1 << 20;     ///< In one clip: over two hours at 120 Hz.
inline constexpr std::size_t kMaxCurves = 4096;      ///< Faces have 50 to 300 blend shapes.
inline constexpr std::size_t kMaxParameters = 4096;  ///< Avatar controllers reach several hundred.
inline constexpr std::size_t kMaxLayers = 255;       ///< A recipe entry keeps its layer in a byte.
inline constexpr std::size_t kMaxStates = 16384;     ///< In one layer.
inline constexpr std::size_t kMaxTreeDepth = 32;     ///< Bounds the recursion of a step.
inline constexpr std::size_t kMaxTreeLeaves = 4096;  ///< Under one state; direct trees reach a few hundred.
inline constexpr std::size_t kMaxRecipeEntries = 1 << 16;  ///< Over all layers; bounds what a client decodes.
inline constexpr std::size_t kMaxIkChains = 64;            ///< A humanoid has four.
inline constexpr std::size_t kMaxLegs = 16;                ///< With foot IK; a spider has eight.
inline constexpr std::size_t kMaxHitboxes = 256;           ///< A shooter's character has about twenty.
inline constexpr std::size_t kMaxWeapons = 64;             ///< A brawler has two fists, two feet and a rack.
inline constexpr std::size_t kMaxGuards = 32;              ///< Those that are up are kept in one word.
inline constexpr std::size_t kMaxAttachments = 64;         ///< A loaded soldier carries a dozen.
inline constexpr std::size_t kMaxAxes = 8;      ///< An input has room for all; a gamepad has four to spare.
inline constexpr std::size_t kMaxButtons = 32;  ///< An input keeps them in one word.
inline constexpr std::size_t kMaxVariables = 4096;    ///< A character's script has a dozen fields.
inline constexpr std::size_t kMaxRuleCode = 1 << 15;  ///< Instructions in all rules; a rule takes about ten.
inline constexpr std::size_t kMaxRuleStack = 64;  ///< Values that a rule holds at once; real ones need six.
inline constexpr std::size_t kMaxListSize = 0xfffe;  ///< Of any other list: what an Index can count.

/// Entries in the still pose of an interrupted transition, before the lightest are dropped.
/// A layer with direct trees has more: see layer_room.h.
inline constexpr std::size_t kMaxFrozenEntries = 8;

/// Of a length, time or factor: a product of three fits a float.
inline constexpr double kMaxMagnitude = 1e12;
inline constexpr double kMinClipSeconds = 1e-6;  ///< Unless 0. Clocks divide by it.

}  // namespace footfall
