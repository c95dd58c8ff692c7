#pragma once

#include "shared/animator/tables.h"

// Which clip plays where, worked out once for a character.

namespace footfall::anim {

/// Fills in the played clips and the casts.
void cast_clips(Tables& tables);

/// Notes when a state's clips have events, and whether they stay in step. Needs the trees and the casts.
void survey_clips(const Tables& tables, StateTable& state);

}  // namespace footfall::anim
