#include "server/record/recorder.h"

#include <algorithm>
#include <cerrno>
#include <chrono>

#include <fmt/core.h>
#include <unistd.h>

#include "footfall/v1/recording.pb.h"
#include "server/record/disk_writer.h"
#include "server/record/input_table.h"
#include "server/record/new_file.h"
#include "server/record/record_file.h"
#include "server/record/replay.h"
#include "server/record/stored_command.h"
#include "server/world/room.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

using v1::recording::Record;

/// For one write as the recorder stops. A working disk takes far less, and a supervisor often waits 10 s.
constexpr std::chrono::seconds kStopPatience{5};

/// Checks that files can be made in `place`, which is `folder` or is to hold it.
void require_writable(const std::filesystem::path& folder, const std::filesystem::path& place,
                      std::error_code error = {}) {
  if (!error && ::access((place / ".").c_str(), W_OK | X_OK) != 0)
    error.assign(errno, std::generic_category());
  if (!error) return;
  throw Error(fmt::format("cannot record in '{}': {}; name a folder that can be written to", folder.string(),
                          error.message()));
}

std::filesystem::path writable(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  require_writable(folder, folder, error);
  return std::filesystem::absolute(folder);
}

/// Makes the first record, later. It shares the level and the characters, and keeps nothing else of the room.
std::function<std::string()> first_record(const RoomSettings& settings, std::time_t now) {
  Record record;
  v1::recording::Start& start = *record.mutable_start();
  start.set_footfall_version(FOOTFALL_VERSION);
  start.set_simulation_version(kSimulationVersion);
  start.set_unix_seconds(now);
  start.set_room(settings.name);
  start.set_tick_rate(settings.tick_rate);
  start.set_push_apart(settings.push_apart);
  start.set_view_radius(settings.view_radius);
  start.set_spawn_spacing(settings.spawn_spacing);
  start.set_max_entities(settings.max_entities);
  return [record, characters = settings.characters, level = settings.level]() mutable {
    for (const auto& character : characters) record.mutable_start()->add_characters(character->bundle.bytes);
    Bundle encoded = encode_level(level);
    record.mutable_start()->set_level(std::move(encoded.bytes));
    record.mutable_start()->set_level_hash(encoded.hash);
    return record.SerializeAsString();
  };
}

/// Serialises each tick as a Record of its own. Protobuf reads those that are joined end to end as one.
class RoomJournal final : public Journal {
 public:
  RoomJournal(std::shared_ptr<DiskWriter> writer, std::filesystem::path stem,
              std::function<std::string()> start)
      : writer_(std::move(writer)), stem_(std::move(stem)), start_(std::move(start)) {}

  ~RoomJournal() override {
    if (!recording_) return;
    record_.Clear();
    record_.set_end(true);
    send();
    writer_->close(*recording_);
  }

  void write(const Room& room, const TickLog& log) override {
    if (stopped_) return;
    // Not before, so that a room whose settings are refused leaves no file.
    if (!recording_) recording_ = writer_->open(std::move(stem_), std::move(start_));
    record_.Clear();
    v1::recording::Tick& tick = *record_.add_ticks();
    write_causes(room.entities(), log, tick);
    const HashSums sums = room.hash_sums();
    tick.set_hash(room.hash());
    tick.set_hash_sum(sums.plain);
    tick.set_hash_sum_by_id(sums.by_id);
    send();
  }

 private:
  void write_causes(const Population& entities, const TickLog& log, v1::recording::Tick& tick) {
    // This names every member, so one that is added does not compile until it is stored.
    const auto& [implied_tick, commands, inputs, root_motions, cancelled_hits] = log;
    for (const Command& command : commands) write_command(command, *tick.add_commands());

    inputs_.write(entities.ids(), inputs, tick);

    for (const auto& [entity, delta] : root_motions) {
      v1::recording::RootMotion& motion = *tick.add_root_motions();
      motion.set_entity(entity);
      for (const double number : {delta.translation.x, delta.translation.y, delta.translation.z, delta.yaw}) {
        motion.add_delta(number);
      }
    }
    tick.mutable_cancelled_hits()->Add(cancelled_hits.begin(), cancelled_hits.end());
  }

  void send() {
    record_.SerializeToString(&bytes_);
    stopped_ = !writer_->append(*recording_, bytes_);
  }

  std::shared_ptr<DiskWriter> writer_;
  std::filesystem::path stem_;
  std::function<std::string()> start_;
  std::shared_ptr<DiskWriter::Recording> recording_;
  bool stopped_ = false;
  InputWriter inputs_;
  Record record_;
  std::string bytes_;
};

}  // namespace

void Recorder::check_folder(const std::filesystem::path& folder) {
  std::filesystem::path nearest = std::filesystem::absolute(folder);
  for (std::error_code ignored; nearest.has_relative_path() && !std::filesystem::exists(nearest, ignored);)
    nearest = nearest.parent_path();
  require_writable(folder, nearest);
}

// One room may have the whole backlog, which then has to fit in one record.
Recorder::Recorder(const std::filesystem::path& folder, std::size_t backlog_bytes)
    : folder_(writable(folder)), writer_(DiskWriter::start(std::min(backlog_bytes, kMaxRecordBytes / 2))) {}

Recorder::~Recorder() {
  writer_->stop(kStopPatience);
}

std::shared_ptr<Journal> Recorder::record(const RoomSettings& settings) {
  const std::time_t now = std::time(nullptr);
  return std::make_shared<RoomJournal>(writer_, folder_ / recording_stem(settings.name, now),
                                       first_record(settings, now));
}

void Recorder::flush() {
  writer_->flush();
}

std::size_t Recorder::failures() const {
  return writer_->failures();
}

}  // namespace footfall
