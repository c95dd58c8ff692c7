#pragma once

#include <vector>

#include "shared/wire/track.h"

namespace footfall {

/// Unpacks one entity. Each period takes exactly one of the three calls, starting with a resync.
/// Bad bytes fail the reader, and leave a track that is wrong but safe to read and to pose.
class EntityDecoder {
 public:
  /// `schema` outlives this. Records come in one tick of every `period`.
  EntityDecoder(const Schema& schema, PoseMode pose, std::uint32_t period = 1)
      : track_(schema, period), pose_(pose) {}

  void read_resync(BitReader& reader);
  void read_update(BitReader& reader);

  /// For a period with no record: every prediction held.
  void coast();

  [[nodiscard]] const Track& track() const { return track_; }

 private:
  void read_status_shape(BitReader& reader);
  void read_entry_edits(BitReader& reader);
  void commit_entries(BitReader& reader);
  void read_goals(BitReader& reader);

  Track track_;
  PoseMode pose_;
  std::vector<EntryShape> entries_;  ///< Being read.
  std::vector<Track::GoalShape> goals_;
};

}  // namespace footfall
