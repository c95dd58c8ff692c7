/* The Footfall client, in C99. docs/c.md is the manual.
 *
 * Space is right-handed with +Y up, and a character faces +Z. Units are metres, seconds and degrees. Text is
 * UTF-8. A client has no thread and calls nothing back; use each from one thread at a time.
 *
 * A function that fails returns NULL or -1, and footfall_error says why.
 *
 * Structs grow only at their ends, and those marked "fixed" never do. Zero the two that you fill in, and set
 * their `size`. The library owns all others: do not index arrays of them, or assume their size. */

#ifndef FOOTFALL_FOOTFALL_H
#define FOOTFALL_FOOTFALL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

typedef struct footfall_client footfall_client;

/* Fixed. */
typedef struct footfall_vector {
  double x, y, z;
} footfall_vector;

/* Fixed. */
typedef struct footfall_names {
  const char* const* items;
  size_t count;
} footfall_names;

/* ---- Joining ---- */

enum {
  FOOTFALL_PREDICT = 1,  /* Runs the server's step for the player, so that it answers input at once. */
  FOOTFALL_SPECTATE = 2, /* Drives nothing, and watches from `focus`. */
  FOOTFALL_TLS = 4,      /* Trusts the system's roots. `ca_file` implies it. */
  FOOTFALL_OWN_VIEW = 8  /* Sees only the player. */
};

enum {
  FOOTFALL_POSE_RECIPE = 0, /* Poses are computed here, from bundles. */
  FOOTFALL_POSE_NONE = 1,   /* States and parameters alone. */
  FOOTFALL_POSE_JOINTS = 2  /* The server streams joints: more bytes, and no bundle. */
};

/* Fixed. */
typedef struct footfall_bundle {
  const char* character;
  uint64_t hash;
} footfall_bundle;

/* Fixed. What a poor connection does to messages, in seconds. */
typedef struct footfall_link {
  double round_trip, jitter, stall_every, stall;
} footfall_link;

/* Zero is every field's default. The library copies what it needs. */
typedef struct footfall_options {
  uint32_t size; /* sizeof(footfall_options) */
  uint32_t flags;
  uint32_t pose;
  uint32_t snapshot_interval;     /* Asks for a snapshot only in every Nth tick. */
  const char* room;               /* The server's first by default, */
  const char* character;          /* and the room's first. */
  const char* player;             /* For a server with no keys. By default the client makes one up. */
  const char* token;              /* For a server with keys. */
  const char* ca_file;            /* PEM certificates to trust in place of the system's. */
  const char* cache_folder;       /* Keeps bundles from one run to the next. */
  const footfall_bundle* bundles; /* What the game ships with. It is refused if the room's differ. */
  uint32_t bundle_count;
  uint32_t byte_budget;     /* Bytes a second, if fewer than the room allows. */
  double reconnect_seconds; /* How long to keep trying: 60 by default. Below 0 it tries only once. */
  footfall_vector focus;
  footfall_link simulated_link; /* Added to the real one, to show how the game feels over it. */
} footfall_options;

/* A client of the gRPC server at "HOST:PORT". It returns at once, and joins as it is updated. `options` may
 * be NULL. In libfootfall-core, which has no gRPC, it fails. */
footfall_client* footfall_connect(const char* address, const footfall_options* options);

/* Blocks until the client is playing. Fails as soon as one attempt does. Not for the host's own transport. */
int footfall_wait(footfall_client* client);

/* The token for the next attempt. A client that has ended with FOOTFALL_REASON_TOKEN starts again. */
int footfall_set_token(footfall_client* client, const char* token);

/* Leaves the room, so that the server removes the player at once. The client ends. */
int footfall_leave(footfall_client* client);

/* With gRPC it leaves first, and waits up to half a second for the server to hear. NULL is allowed. */
void footfall_destroy(footfall_client* client);

/* ---- What there is to see ---- */

enum { FOOTFALL_FLOAT = 0, FOOTFALL_INT = 1, FOOTFALL_BOOL = 2, FOOTFALL_TRIGGER = 3 };

/* The names behind the indices. It lasts as long as its client. */
typedef struct footfall_character {
  const char* name;
  uint64_t bundle_hash;
  footfall_names buttons;
  footfall_names axes;
  footfall_names parameters;
  footfall_names curves;
  footfall_names layers;
  footfall_names attachments;
  footfall_names joints;           /* None with FOOTFALL_POSE_NONE. */
  const footfall_names* states;    /* For each layer. */
  const uint32_t* parameter_types; /* For each parameter. */
  const int32_t* parents;          /* For each joint: an earlier one, or -1. */
} footfall_character;

/* The index of a name, or -1. Then footfall_error gives the nearest. */
int32_t footfall_find(const footfall_names* names, const char* name);

enum {
  FOOTFALL_CONNECTING = 0,
  FOOTFALL_PLAYING = 1,
  FOOTFALL_RECONNECTING = 2, /* It has played before. What was last in view holds still. */
  FOOTFALL_ENDED = 3
};

/* Why a stream ended. The numbers are gRPC's status codes. Only the last two are tried again. */
enum {
  FOOTFALL_REASON_NONE = 0,
  FOOTFALL_REASON_INVALID = 3,   /* One end could not use what the other sent. */
  FOOTFALL_REASON_NOT_FOUND = 5, /* No such room or character, or the game removed the player's. */
  FOOTFALL_REASON_DENIED = 7,    /* Kicked, or the token does not allow it. */
  FOOTFALL_REASON_FULL = 8,
  FOOTFALL_REASON_MISMATCH = 9,  /* Of the protocol version, a bundle, or the step that it predicts with. */
  FOOTFALL_REASON_REPLACED = 10, /* The same player joined from elsewhere. */
  FOOTFALL_REASON_TOKEN = 16,    /* It is missing, wrong or expired. */
  FOOTFALL_REASON_TIMEOUT = 4,
  FOOTFALL_REASON_UNREACHABLE = 14
};

typedef struct footfall_status {
  uint32_t state;
  uint32_t reason;     /* Of the last failure; none while playing. */
  const char* message; /* The same in words; never NULL. */
  uint32_t failures;   /* Of streams, since it last played. */
  uint32_t resumed;    /* Whether the last join gave the player their old entity back. */
  uint32_t tick_rate;  /* These three are 0 until it plays, and the last two for a spectator. */
  uint32_t entity;
  const footfall_character* character;
} footfall_status;

/* Good until the next call that takes this client. */
const footfall_status* footfall_get_status(footfall_client* client);

/* Fixed. Where a layer is in its graph. */
typedef struct footfall_layer {
  int32_t state; /* -1 in a layer with no states. */
  int32_t next;  /* -1 outside a transition. */
  double time;   /* Normalised, and not wrapped. */
  double next_time;
  float progress; /* The weight of `next`. */
  float weight;
} footfall_layer;

/* An entity as this frame should draw it. Its arrays follow the names in `character`. */
typedef struct footfall_entity {
  uint32_t id;
  uint32_t teleports; /* Changes when it jumps. */
  const footfall_character* character;
  const char* player; /* Who drives it; empty if they have no name. */
  footfall_vector position;
  footfall_vector velocity; /* Teleports excluded. */
  double yaw;               /* About +Y: 0 faces +Z, and 90 faces +X. */
  double turn_rate;
  double scale;
  const double* parameters; /* A bool or trigger is 0 or 1. */
  const float* curves;
  const footfall_layer* layers;
  const int32_t* attachments; /* The joint that holds each, or -1 if it is put away. */
} footfall_entity;

enum { FOOTFALL_EVENT_CLIP = 0, FOOTFALL_EVENT_STATE_ENTER = 1, FOOTFALL_EVENT_STATE_EXIT = 2 };

typedef struct footfall_event {
  uint32_t kind;
  uint32_t entity;
  const char* name; /* Of the clip's event, or of the state. */
  uint32_t layer;
  float weight;       /* Of the clip within its layer. */
  uint32_t predicted; /* Fired by this client's own step, ahead of the server. */
  uint32_t cancelled; /* Takes back a predicted event that the server did not have. */
  float float_value;  /* These four are a clip event's payload. */
  int32_t int_value;
  const char* string_value;
  const char* object_name;
  footfall_names behaviours; /* The engine's scripts on the state. They last as long as the client. */
} footfall_event;

typedef struct footfall_hit {
  uint32_t victim;
  uint32_t attacker; /* 0 for none. It need not be in view. */
  const char* hitbox;
  const char* cause;     /* The weapon, or the game's own label. */
  footfall_vector point; /* On the victim as the attacker saw them. */
  uint32_t joint;        /* That carries the hitbox. */
  uint32_t blocked;
} footfall_hit;

/* What to draw, and what happened since the last frame, in order. Good until the next update or wait. */
typedef struct footfall_frame {
  const footfall_entity* player;          /* NULL for a spectator, and until it plays. */
  const footfall_entity* const* entities; /* By rising id. */
  size_t entity_count;
  const uint32_t* vanished; /* Handle these before `appeared`: a restarted server uses ids again. */
  size_t vanished_count;
  const uint32_t* appeared;
  size_t appeared_count;
  const footfall_event* const* events;
  size_t event_count;
  const footfall_hit* const* hits;
  size_t hit_count;
  double tick; /* The server's fractional tick that others are drawn at. */
} footfall_frame;

/* ---- A frame ---- */

typedef struct footfall_input {
  uint32_t size;    /* sizeof(footfall_input) */
  uint32_t buttons; /* Bit i is the character's button i. */
  float move_x;     /* The stick, relative to `look`: x is right and y is forward. */
  float move_y;
  float look;      /* The camera, as a yaw. */
  float pitch;     /* Above the horizon. */
  float axes[8];   /* Each from -1 to 1. */
  uint32_t target; /* The entity that is locked on to, or 0. */
} footfall_input;

/* Sets what the player holds, until it is set again. No press is lost while playing, however short. */
int footfall_send_input(footfall_client* client, const footfall_input* input);

/* Receives, reconnects, predicts, moves time on and sends, without blocking. Call it once for each frame. */
const footfall_frame* footfall_update(footfall_client* client);

enum {
  FOOTFALL_SPACE_LOCAL = 0, /* Relative to the parent joint, which is how engines drive a rig. */
  FOOTFALL_SPACE_MODEL = 1, /* Relative to the entity, before its scale. */
  FOOTFALL_SPACE_WORLD = 2
};

/* Fixed. */
typedef struct footfall_joint {
  float position[3];
  float rotation[4]; /* x, y, z, w */
  float scale;
} footfall_joint;

/* Writes the joints of an entity of this frame, in its character's order. Returns how many. */
int32_t footfall_pose(footfall_client* client, uint32_t entity, uint32_t space, footfall_joint* joints,
                      size_t capacity);

/* ---- The host's own transport ---- */

/* A client that does no networking, and reads no clock. Times are seconds on any steady clock of yours. */
footfall_client* footfall_create(const footfall_options* options);

/* Its footfall_update. Afterwards, take its requests and then its messages. */
const footfall_frame* footfall_update_at(footfall_client* client, double now);

enum {
  FOOTFALL_REQUEST_NONE = 0,
  FOOTFALL_REQUEST_OPEN = 1,  /* Open a Play stream. */
  FOOTFALL_REQUEST_FETCH = 2, /* Get a bundle or level, and answer with one of the two functions below. */
  FOOTFALL_REQUEST_DROP = 3,  /* Abandon the stream and the fetches, and pass on nothing more of them. */
  FOOTFALL_REQUEST_LEAVE = 4  /* The same, but close the stream cleanly. */
};

typedef struct footfall_request {
  uint32_t kind;
  uint64_t hash;     /* These two are for a fetch. */
  const char* token; /* Empty for none. */
} footfall_request;

/* Call it until the kind is FOOTFALL_REQUEST_NONE. Good until the next call of this function. */
const footfall_request* footfall_next_request(footfall_client* client);

/* Gives the next ClientMessage, good until the next call of this function. Returns 1, or 0 if there is none.
 * Call it whenever the stream can take one. */
int footfall_next_message(footfall_client* client, const void** bytes, size_t* size);

/* Takes one whole ServerMessage. */
int footfall_receive(footfall_client* client, const void* bytes, size_t size, double now);

/* The stream ended, or could not be opened. `code` is the server's status, or FOOTFALL_REASON_UNREACHABLE. */
int footfall_stream_ended(footfall_client* client, uint32_t code, const char* message);

int footfall_fetched(footfall_client* client, uint64_t hash, const void* bytes, size_t size);
int footfall_fetch_failed(footfall_client* client, uint64_t hash, uint32_t code, const char* message);

/* ---- The library ---- */

/* Why this thread's last failed call failed. Good until its next one. */
const char* footfall_error(void);

/* Such as "0.1.0". */
const char* footfall_version(void);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
