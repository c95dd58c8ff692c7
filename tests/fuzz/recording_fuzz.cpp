// Recordings. An input is a whole file, or else the records that follow a good first one, since no mutation
// would get past a file's checksums.

#include <sstream>

#include "footfall/v1/recording.pb.h"
#include "server/record/record_file.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/target.h"
#include "tests/server/record/recorded.h"

namespace footfall::fuzz {
namespace {

std::vector<std::vector<Command>> script() {
  using namespace command;
  return {{Spawn{}, SetInput{.move = {0, 1}, .pressed = {"attack"}}, Spawn{.place = Root{{0, 0, 1}}}},
          {Teleport{1, {0, 0, 0.2}, 0.5}, SetParameter{2, "Side", 0.5}, SetTarget{1, 2}, SetSpeed{2, 1.5}},
          {SetVariable{1, "pace", glm::dvec2(1.0)}, SetLayerWeight{1, "Sway", 1.0}, SetOverride{2, "Hasty"}},
          {SetGoal{1, "Reach", {}}, Play{2, "Slash", "", 0.5}, AddImpulse{2, {1, 2, 0}}},
          {command::MatchTarget{2, {}}, ClearGoal{1, "Reach"}, command::CrossFade{1, "Cover"}},
          {ReportHit{1, 2, "Body", {0, 1, 0}, "Rifle"}, Remove{2}}};
}

std::string recorded_file() {
  RoomSettings settings = hero_room();
  settings.max_entities = 16;
  settings.hooks.on_root_motion = [](const Room&, EntityId, RootDelta& delta) { delta.yaw += 0.01; };
  Recorded recorded(settings);
  for (const std::vector<Command>& batch : script()) {
    const Status status = recorded.room->apply(batch).status;
    require(status.ok(), status.message.c_str());
    recorded.run(2);
  }
  return recorded.finish();
}

Inputs records_of(const std::string& bytes) {
  std::istringstream file(bytes);
  RecordReader reader(file);
  Inputs records;
  for (std::string record; reader.next(record);) records.push_back(record);
  return records;
}

/// From another simulation, so that a replay plays on when its hashes differ.
std::string first_record() {
  v1::recording::Record record;
  record.ParseFromString(records_of(recorded_file()).front());
  record.mutable_start()->set_simulation_version(0);
  return record.SerializeAsString();
}

bool run_recording(std::string_view input) {
  static const std::string kFirst = first_record();
  if (is_taken([&] { static_cast<void>(replay_bytes(std::string(input))); })) return true;

  std::string file;
  RecordFramer framer;
  framer.begin(file);
  const Inputs records = split(input);
  // Protobuf merges messages that are joined, so the first can change the room.
  framer.frame(records.empty() ? kFirst : kFirst + records.front(), file);
  for (std::size_t i = 1; i < records.size(); ++i) framer.frame(records[i], file);
  return is_taken([&] { static_cast<void>(replay_bytes(file)); });
}

Inputs recording_seeds() {
  const std::string file = recorded_file();
  Inputs records = records_of(file);
  v1::recording::Record change;
  change.mutable_start()->set_tick_rate(20);
  change.mutable_start()->set_push_apart(true);
  change.mutable_start()->set_view_radius(5.0);
  change.mutable_start()->set_spawn_spacing(1.0);
  records.front() = change.SerializeAsString();
  return {file, joined(records)};
}

}  // namespace

const Target kRecording{"recording", run_recording, recording_seeds};

}  // namespace footfall::fuzz
