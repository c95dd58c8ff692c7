#pragma once

#include <cstddef>
#include <cstdint>

// What a file may ask of the importer. docs/limits.md lists these. shared/asset/limits.h bounds the character
// that comes out.

namespace footfall {

inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{2} << 30;  ///< Takes reach a few hundred MB.
inline constexpr std::size_t kMaxMeshBytes = 256 << 20;  ///< A hero with 4K textures is about 60 MB.
inline constexpr std::size_t kMaxFaceCorners = 1024;     ///< In an OBJ file. Cutting a face up is quadratic.

/// Of FBX, glTF and Unity's files, which really nest about ten deep. It bounds the readers' recursion.
inline constexpr int kMaxFileDepth = 64;

/// Keys times joints, in one clip: 640 MB while it is baked, or 20 minutes of 100 joints at 120 Hz.
inline constexpr std::size_t kMaxClipSamples = 1 << 24;

/// Records and values. A hundred takes have 3 million.
inline constexpr std::size_t kMaxFbxItems = 1 << 25;

/// Counted once for each use of a curve. It is 40 minutes of every channel of 100 joints at 30 Hz, and 2 GiB.
inline constexpr std::size_t kMaxFbxKeys = 1 << 26;

/// Bounds the work on a file whose takes share their layers. A thousand takes of 300 joints use 4 million.
inline constexpr std::size_t kMaxFbxLinks = 1 << 24;

/// Times and values, counted once for each channel: an hour of every channel of 100 joints at 30 Hz.
inline constexpr std::size_t kMaxGltfNumbers = 1 << 27;

// Our own YAML: character files, levels, scenarios and configuration.
inline constexpr std::size_t kMaxYamlBytes = 16 << 20;  ///< A controller of a thousand states takes 200 kB.
inline constexpr std::size_t kMaxYamlDepth = 128;       ///< The deepest blend tree that is allowed takes 70.

/// With aliases written out, which could otherwise make billions.
inline constexpr std::size_t kMaxYamlValues = 1 << 20;
inline constexpr std::size_t kMaxExpandedYamlBytes = 4 * kMaxYamlBytes;

inline constexpr int kMaxRuleDepth = 48;  ///< Of one expression. Real ones nest four deep.

}  // namespace footfall
