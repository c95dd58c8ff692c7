/* Joins a server, walks forward for three seconds, and says what it sees. Usage: walk_c [HOST:PORT] */

#define _POSIX_C_SOURCE 199309L /* For nanosleep. */

#include <footfall/footfall.h>
#include <stdio.h>
#include <time.h>

enum { kMostJoints = 1024 };

/* Returns NULL, or what went wrong. */
static const char* walk(footfall_client* client) {
  const footfall_input forward = {.size = sizeof forward, .move_y = 1.0f}; /* It holds until the next. */
  const struct timespec pause = {.tv_nsec = 16666667};
  footfall_joint pose[kMostJoints];
  if (footfall_wait(client) < 0 || footfall_send_input(client, &forward) < 0) return footfall_error();

  for (int count = 0; count < 180; ++count) {
    const footfall_frame* frame = footfall_update(client);
    const footfall_status* status = footfall_get_status(client);
    if (!frame || !status) return footfall_error();
    if (status->state == FOOTFALL_ENDED) return status->message;

    const footfall_entity* me = frame->player;
    if (me && count % 30 == 29) {
      if (footfall_pose(client, me->id, FOOTFALL_SPACE_WORLD, pose, kMostJoints) < 0) return footfall_error();
      printf("at z %.2f, %s at height %.2f, %zu in view\n", me->position.z, me->character->joints.items[0],
             pose[0].position[1], frame->entity_count);
    }
    nanosleep(&pause, NULL);
  }
  return NULL;
}

int main(int argc, char** argv) {
  const footfall_options options = {.size = sizeof options, .flags = FOOTFALL_PREDICT};
  footfall_client* client = footfall_connect(argc > 1 ? argv[1] : "127.0.0.1:7470", &options);
  const char* failure = client ? walk(client) : footfall_error();
  const int code = failure ? 1 : 0;
  if (failure) fprintf(stderr, "%s\n", failure);
  footfall_destroy(client);
  return code;
}
