#pragma once

// What a load test may ask for, in a scenario or by flags.

namespace footfall::load {

inline constexpr double kMostPlayers = 1e6;            ///< In a whole scenario.
inline constexpr double kMostSeconds = 1e7;            ///< Four months.
inline constexpr double kMostFaultMilliseconds = 6e4;  ///< Of each fault of a link.

}  // namespace footfall::load
