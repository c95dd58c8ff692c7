// Files that are cut or damaged, and disks that are full or slow.

#include <atomic>
#include <cerrno>
#include <thread>

#include <gmock/gmock.h>
#include <unistd.h>
#include <zlib.h>

#include "server/record/disk_writer.h"
#include "server/record/new_file.h"
#include "server/record/record_file.h"
#include "shared/asset/error.h"
#include "tests/server/record/recorded.h"

namespace {

std::atomic<std::size_t> disk_space = SIZE_MAX;
std::atomic<bool> disk_hangs = false;

}  // namespace

// The linker sends the recorder's calls of write() here.
extern "C" ssize_t __real_write(int descriptor, const void* bytes, std::size_t size);
extern "C" ssize_t __wrap_write(int descriptor, const void* bytes, std::size_t size) {
  disk_hangs.wait(true);
  size = std::min<std::size_t>(size, disk_space);
  if (size == 0) {
    errno = ENOSPC;
    return -1;
  }
  disk_space -= size;
  return __real_write(descriptor, bytes, size);
}

namespace footfall {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

constexpr std::size_t kHeaderBytes = 16;
constexpr Tick kTicks = 6;

/// The start, a record for each tick, and the end.
std::string small_file() {
  Recorded recorded(small_room());
  recorded.room->apply({command::Spawn{}, command::Spawn{}});
  for (Tick tick = 0; tick < kTicks; ++tick) {
    recorded.run(1);
    recorded.recorder.flush();
  }
  return recorded.finish();
}

/// Where the header and each record end, by the manual.
std::vector<std::size_t> ends_in(const std::string& file) {
  std::vector<std::size_t> ends{kHeaderBytes};
  while (ends.back() < file.size()) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      length |= std::size_t{static_cast<unsigned char>(file[ends.back() + i])} << 8 * i;
    }
    ends.push_back(ends.back() + 8 + length + 4);
  }
  return ends;
}

void expect_refused(const std::string& file, const std::string& message) {
  EXPECT_THAT([&] { return replay_bytes(file); }, ThrowsMessage<Error>(HasSubstr(message)));
}

TEST(RecordingFile, PlaysUpToItsLastWholeRecordWhereverItIsCut) {
  const std::string file = small_file();
  const std::vector<std::size_t> ends = ends_in(file);
  ASSERT_THAT(ends, SizeIs(kTicks + 3));
  for (std::size_t size = 0; size < file.size(); ++size) {
    const auto whole = static_cast<std::size_t>(std::ranges::upper_bound(ends, size) - ends.begin());
    const ReplayReport report = replay_bytes(file.substr(0, size));
    ASSERT_EQ(report.cut_at, whole == 0 ? 0 : ends[whole - 1]) << size;
    ASSERT_EQ(report.ticks, std::max<std::size_t>(whole, 2) - 2) << size;
    ASSERT_FALSE(report.divergence) << size;
  }
  EXPECT_EQ(replay_bytes(file).cut_at, std::nullopt);
  EXPECT_EQ(replay_bytes(file).ticks, kTicks);
}

TEST(RecordingFile, TakesATailOfZerosForACut) {
  const std::string file = small_file();
  for (std::size_t size = 0; size + 4 <= file.size(); size += size == 0 ? 8 : 1) {
    if (file[size] == '\0') continue;  // Then the zeros start later.
    const ReplayReport cut = replay_bytes(file.substr(0, size));
    for (const std::size_t zeros : {file.size() - size, std::size_t{70'000}}) {
      const ReplayReport report = replay_bytes(file.substr(0, size) + std::string(zeros, '\0'));
      ASSERT_EQ(report.cut_at, cut.cut_at) << size;
      ASSERT_EQ(report.ticks, cut.ticks) << size;
    }
  }
}

TEST(RecordingFile, TakesZerosBeforeOtherBytesForDamage) {
  const std::string file = small_file();
  const std::size_t hole = ends_in(file)[3];
  const std::string zeros(70'000, '\0');
  expect_refused(file.substr(0, hole) + zeros + file.substr(hole),
                 std::to_string(hole) + " fails its checksum");
  expect_refused(zeros + file, "not a Footfall recording");
}

TEST(RecordingFile, GivesTheOffsetOfEveryFlippedBit) {
  const std::string file = small_file();
  const std::vector<std::size_t> ends = ends_in(file);
  for (std::size_t at = 0; at < file.size(); ++at) {
    const std::size_t start = at < kHeaderBytes ? 0 : *(std::ranges::upper_bound(ends, at) - 1);
    const std::string place = at < 8 ? "damaged at byte " + std::to_string(at) + ";"
                                     : "at byte " + std::to_string(start) + " fails its checksum";
    for (const int flip : {1, 2, 4, 8, 16, 32, 64, 128, 255}) {
      std::string damaged = file;
      damaged[at] = static_cast<char>(damaged[at] ^ flip);
      ASSERT_THAT([&] { return replay_bytes(damaged); }, ThrowsMessage<Error>(HasSubstr(place))) << at;
    }
  }
}

TEST(RecordingFile, NoticesARecordThatIsLostOrRepeatedAndBytesAfterTheEnd) {
  const std::string file = small_file();
  const std::vector<std::size_t> ends = ends_in(file);
  expect_refused(file.substr(0, ends[3]) + file.substr(ends[4]), "at byte " + std::to_string(ends[3]));
  expect_refused(file.substr(0, ends[4]) + file.substr(ends[3]), "at byte " + std::to_string(ends[4]));
  expect_refused(file + '\n', "it ends at byte " + std::to_string(file.size()));
}

TEST(RecordingFile, RefusesANewerVersionByName) {
  std::string file = small_file();
  file[8] = 2;
  const uLong check = crc32(0, reinterpret_cast<const Bytef*>(file.data()), 12);
  for (std::size_t i = 0; i < 4; ++i) file[12 + i] = static_cast<char>(check >> 8 * i);
  expect_refused(file, "format version 2, and this Footfall reads version 1; update Footfall");
}

TEST(RecordingFile, RefusesOtherFiles) {
  expect_refused("joints: {}", "not a Footfall recording");
  expect_refused(small_room().characters[0]->bundle.bytes, "not a Footfall recording");
}

/// Good checksums, and any content: it is refused, or it diverges, or the byte did not matter.
TEST(RecordingFile, SurvivesWrongContent) {
  std::istringstream file(small_file());
  std::vector<std::string> records;
  RecordReader reader(file);
  for (std::string content; reader.next(content);) records.push_back(content);

  std::size_t refused = 0;
  std::size_t diverged = 0;
  for (std::size_t at = 0; at < records[1].size(); ++at) {
    for (const int flip : {1, 2, 8, 16, 127, 128}) {
      std::string changed = records[1];
      changed[at] = static_cast<char>(changed[at] ^ flip);
      std::string bytes;
      RecordFramer framer;
      framer.begin(bytes);
      for (const std::string& content : {records[0], changed, records[2]}) framer.frame(content, bytes);
      try {
        if (replay_bytes(bytes).divergence) ++diverged;
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), AllOf(HasSubstr("in the record at byte"), HasSubstr("cannot be run")));
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_GE(diverged, 8 * 6);  // Each change to the hash itself, at least.
}

TEST(RecordingName, IsTheTimeAndTheSafePartOfTheRoom) {
  EXPECT_EQ(recording_stem("Arena-2", 1'000'000'000), "20010909-014640-Arena-2");
  EXPECT_EQ(recording_stem("../a b\n", 0), "19700101-000000-___a_b_");
}

TEST(RecordingName, StaysInTheFolderAndIsNeverReused) {
  const TempFolder folder;
  const std::vector<std::string> names{"main", "main", "../up",      "a/b",
                                       "a_b",  "-rf",  "\xff\n$(x)", std::string(250, 'n')};
  {
    Recorder recorder(folder.path() / "new" / "inner");
    for (const std::string& name : names) {
      RoomSettings settings = small_room();
      settings.name = name;
      settings.journal = recorder.record(settings);
      Room(std::move(settings)).tick();
    }
  }
  std::vector<std::string> found;
  for (const std::filesystem::path& file : files_in(folder.path() / "new" / "inner")) {
    EXPECT_THAT(file.filename().string(), MatchesRegex("[0-9]{8}-[0-9]{6}-[-A-Za-z0-9_]{1,64}(\\.2)?\\.ffr"));
    found.push_back(replay_bytes(contents_of(file)).room);
  }
  EXPECT_THAT(found, ::testing::UnorderedElementsAreArray(names));
}

TEST(RecordingName, PassesOverFilesAndLinksThatAreThere) {
  const TempFolder folder;
  const std::filesystem::path old = folder.write("a.ffr", "old");
  std::filesystem::create_symlink(folder.path() / "elsewhere", folder.path() / "a.2.ffr");
  EXPECT_EQ(NewFile(folder.path() / "a").path(), folder.path() / "a.3.ffr");
  EXPECT_EQ(contents_of(old), "old");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "elsewhere"));
}

TEST(Disk, AFolderThatCannotBeMadeIsAnErrorAtTheStart) {
  const TempFolder folder;
  EXPECT_THAT([&] { const Recorder recorder(folder.write("file", "")); },
              ThrowsMessage<Error>(HasSubstr("cannot record in")));
}

TEST(Disk, AFullOneStopsTheRecordingAndNotTheRoom) {
  Recorded recorded(small_room());
  recorded.room->apply({command::Spawn{}});
  recorded.run(10);
  recorded.recorder.flush();
  disk_space = 5;
  recorded.run(10);
  recorded.recorder.flush();
  disk_space = SIZE_MAX;  // What came after a gap could not be replayed.
  recorded.run(10);

  EXPECT_EQ(recorded.room->now(), 30);
  const std::string file = recorded.finish();
  EXPECT_EQ(recorded.recorder.failures(), 1);
  EXPECT_EQ(replay_bytes(file).ticks, 10);
  EXPECT_EQ(replay_bytes(file).cut_at, file.size() - 5);
}

TEST(Disk, OneThatHangsStopsTheRecordingAndNotTheRoom) {
  constexpr std::size_t kBacklog = 2000;
  Recorded recorded(small_room(), kBacklog);
  recorded.room->apply({command::Spawn{}});
  disk_hangs = true;
  recorded.run(1000);
  EXPECT_EQ(recorded.recorder.failures(), 1);
  disk_hangs = false;
  disk_hangs.notify_all();
  recorded.recorder.flush();
  recorded.run(10);

  // A tick with no news takes 21 bytes: its three hashes, and their tags.
  const ReplayReport report = replay_bytes(recorded.finish());
  EXPECT_NEAR(static_cast<double>(report.ticks), kBacklog / 21.0, 2.0);
  EXPECT_TRUE(report.cut_at);
  EXPECT_FALSE(report.divergence);
}

TEST(Disk, OneThatHangsDoesNotHoldUpTheStop) {
  const TempFolder folder;
  const std::shared_ptr<DiskWriter> writer = DiskWriter::start(1000);
  disk_hangs = true;
  EXPECT_TRUE(writer->append(*writer->open(folder.path() / "a", [] { return "start"; }), "tick"));
  writer->stop(std::chrono::milliseconds(20));

  // The thread that was left behind finishes, if the disk wakes.
  disk_hangs = false;
  disk_hangs.notify_all();
  while (writer.use_count() > 1) std::this_thread::yield();
  EXPECT_THAT(ends_in(contents_of(folder.path() / "a.ffr")), SizeIs(3));
}

TEST(Disk, ARoomMayOutliveItsRecorder) {
  const TempFolder folder;
  std::optional<Recorder> recorder(folder.path());
  RoomSettings settings = small_room();
  settings.journal = recorder->record(settings);
  Room room(std::move(settings));
  room.tick();
  recorder.reset();
  room.tick();
  EXPECT_EQ(replay_bytes(contents_of(files_in(folder.path()).at(0))).ticks, 1);
}

}  // namespace
}  // namespace footfall
