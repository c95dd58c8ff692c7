#include "server/record/replay.h"

#include <new>

#include <fmt/core.h>

#include "footfall/v1/recording.pb.h"
#include "server/record/input_table.h"
#include "server/record/record_file.h"
#include "server/record/stored_command.h"
#include "server/world/room.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

RoomSettings settings_of(const v1::recording::Start& start) {
  RoomSettings settings;
  settings.name = start.room();
  for (const std::string& bundle : start.characters()) {
    settings.characters.push_back(std::make_shared<const ServedCharacter>(decode_bundle(bundle)));
  }
  settings.level = decode_level(start.level(), start.level_hash());
  settings.tick_rate = start.tick_rate();
  settings.push_apart = start.push_apart();
  settings.view_radius = start.view_radius();
  settings.spawn_spacing = start.spawn_spacing();
  settings.max_entities = start.max_entities();
  return settings;
}

/// Runs a room from its records.
class Player {
 public:
  explicit Player(const std::function<void(const Room&)>& after_tick) : after_tick_(after_tick) {}

  ReplayReport play(std::istream& file) {
    RecordReader reader(file);
    std::string content;
    for (v1::recording::Record record; !record.end();) {
      if (!reader.next(content)) {
        report_.cut_at = reader.offset();
        return report_;
      }
      offset_ = reader.offset();
      explained([&] { parse(content, record); });
      for (const v1::recording::Tick& tick : record.ticks()) {
        if (!explained([&] { return run(tick); })) return report_;
        report_.ticks_run = room_->now();
        if (after_tick_) after_tick_(*room_);
        if (!report_.divergence) verify(tick);
        if (report_.divergence && !report_.is_from_another_simulation()) return report_;
      }
    }
    reader.expect_end();
    return report_;
  }

 private:
  /// Says where a fault lies, in a record whose checksums were good.
  template <typename Action>
  std::invoke_result_t<Action> explained(const Action& action) const {
    try {
      return action();
    } catch (const Error& error) {
      refuse(error.what());
    } catch (const std::bad_alloc&) {
      refuse("it needs more memory than there is");
    }
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    const std::string what = room_ ? fmt::format("tick {}", report_.ticks_run + 1) : "the room";
    std::string message =
        fmt::format("{}, in the record at byte {}, cannot be run: {}", what, offset_, reason);
    if (report_.is_from_another_simulation()) {
      message += fmt::format(". The file was made by another version; replay it with Footfall {}",
                             report_.footfall_version);
    }
    throw Error(message);
  }

  void parse(const std::string& content, v1::recording::Record& record) {
    if (!record.ParseFromString(content)) throw Error("it is not a footfall.v1.recording.Record");
    if (record.has_start() == room_.has_value()) throw Error("the first record, and no other, must start it");
    if (room_) return;
    report_.room = record.start().room();
    report_.footfall_version = record.start().footfall_version();
    report_.simulation_version = record.start().simulation_version();
    report_.tick_rate = record.start().tick_rate();
    room_.emplace(settings_of(record.start()));
  }

  /// False if the room has gone so far another way that it refuses the tick.
  bool run(const v1::recording::Tick& tick) {
    log_.tick = room_->now() + 1;
    log_.commands.clear();
    for (const auto& command : tick.commands()) log_.commands.push_back(read_command(command));
    inputs_.read(tick, log_.inputs);
    log_.root_motions.clear();
    for (const v1::recording::RootMotion& motion : tick.root_motions()) {
      if (motion.delta_size() != 4) throw Error("a root motion does not have four numbers");
      log_.root_motions.push_back(
          {motion.entity(), {{motion.delta(0), motion.delta(1), motion.delta(2)}, motion.delta(3)}});
    }
    log_.cancelled_hits.assign(tick.cancelled_hits().begin(), tick.cancelled_hits().end());
    try {
      room_->replay(log_);
    } catch (const Error&) {
      if (!report_.divergence) throw;
      return false;
    }
    return true;
  }

  void verify(const v1::recording::Tick& tick) {
    const std::uint64_t hash = room_->hash();
    if (hash == tick.hash()) {
      report_.ticks = room_->now();
      report_.hash = hash;
      return;
    }
    HashSums difference = room_->hash_sums();
    difference -= {.plain = tick.hash_sum(), .by_id = tick.hash_sum_by_id()};
    report_.divergence = {.tick = room_->now(),
                          .recorded_hash = tick.hash(),
                          .replayed_hash = hash,
                          .only_hits = difference.plain == 0 && difference.by_id == 0,
                          .entity = odd_one_out(room_->entities(), difference)};
  }

  const std::function<void(const Room&)>& after_tick_;
  std::uint64_t offset_ = 0;  ///< Of the record that is being played.
  std::optional<Room> room_;
  InputReader inputs_;
  TickLog log_;
  ReplayReport report_;
};

}  // namespace

ReplayReport replay(std::istream& file, const std::function<void(const Room&)>& after_tick) {
  return Player(after_tick).play(file);
}

}  // namespace footfall
