// A room with no server: it is recorded in the folder that is named, and its last hash is printed.

#include <cinttypes>
#include <cstdio>

#include "server/record/recorder.h"
#include "server/world/room.h"
#include "tools/import/character/load_character.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  footfall::RoomSettings settings;
  settings.characters = {
      std::make_shared<footfall::ServedCharacter>(footfall::load_character("mannequin").character)};
  footfall::Recorder recorder(argv[1]);
  settings.journal = recorder.record(settings);

  footfall::Room room(std::move(settings));
  room.apply({footfall::command::Spawn{}, footfall::command::SetInput{.move = {0.0f, 1.0f}}});
  for (int tick = 0; tick < 60; ++tick) room.tick();
  std::printf("%016" PRIx64 "\n", room.hash());
}
