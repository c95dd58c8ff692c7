#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace footfall {

/// Joins a room, sends input, and says what to draw. Your frame loop drives it, on one thread at a time.
/// Space is right-handed with +Y up, and a character faces +Z. Units are metres, seconds and degrees.
/// docs/client.md is the manual.
class Client {
 public:
  using Id = std::uint32_t;  ///< Of an entity; never 0.

  enum class State : std::uint8_t { kConnecting, kPlaying, kReconnecting, kEnded };

  /// Why a stream ended. Only a timeout and an unreachable server are tried again.
  enum class Reason : std::uint8_t {
    kNone = 0,
    kInvalid = 3,  ///< One end could not use what the other sent, or you gave.
    kTimeout = 4,
    kNotFound = 5,  ///< No such room or character, or the game removed the player's.
    kDenied = 7,    ///< Kicked, or the token does not allow it.
    kFull = 8,
    kMismatch = 9,   ///< Of the protocol version, a bundle, or the step that it predicts with.
    kReplaced = 10,  ///< The same player joined from elsewhere.
    kUnreachable = 14,
    kToken = 16,  ///< It is missing, wrong or expired.
  };

  /// A failed first join, or a bad argument. A failure during play throws nothing: see `status`.
  struct Error : std::runtime_error {
    explicit Error(const std::string& message, Reason why = Reason::kInvalid)
        : std::runtime_error(message), reason(why) {}
    Reason reason;
  };

  struct Vector {
    double x = 0.0, y = 0.0, z = 0.0;
  };

  enum class Poses : std::uint8_t { kRecipe, kNone, kJoints };

  struct Options {
    std::string room{};       ///< The server's first by default,
    std::string character{};  ///< and the room's first.
    std::string player{};     ///< For a server with no keys. By default the client makes one up.
    std::string token{};      ///< For a server with keys.
    bool tls = false;         ///< Trusts the system's roots,
    std::string ca_file{};    ///< or these PEM certificates.
    bool predict = false;     ///< Runs the server's step for the player, so that it answers input at once.
    Poses poses = Poses::kRecipe;
    bool spectate = false;  ///< Drives nothing,
    Vector focus{};         ///< and watches from here.
    bool own_view = false;  ///< Sees only the player.
    std::uint32_t snapshot_interval = 1;
    std::uint32_t byte_budget = 0;                   ///< Bytes a second, if fewer than the room allows.
    std::string cache_folder{};                      ///< Keeps bundles from one run to the next.
    std::map<std::string, std::uint64_t> bundles{};  ///< Hashes by character, which the room's must equal.
    double reconnect_seconds = 60.0;                 ///< How long to keep trying.
    bool wait = true;  ///< False returns from the constructor at once, and joins in `update`.
    struct {
      double round_trip = 0.0, jitter = 0.0, stall_every = 0.0, stall = 0.0;
    } simulated_link{};  ///< Added to the real one, to show how the game feels over it.
  };

  struct Status {
    State state = State::kConnecting;
    Reason reason = Reason::kNone;  ///< Of the last failure; none while playing.
    std::string message;            ///< The same in words.
    std::uint32_t failures = 0;     ///< Of streams, since it last played.
    bool resumed = false;           ///< The last join gave the player their old entity back.
    std::uint32_t tick_rate = 0;
  };

  struct Input {
    struct {
      float x = 0.0f, y = 0.0f;
    } move{};           ///< The stick, relative to `look`: x is right and y is forward.
    float look = 0.0f;  ///< The camera, as a yaw.
    float pitch = 0.0f;
    std::uint32_t buttons = 0;
    std::array<float, 8> axes{};  ///< Each from -1 to 1.
    Id target = 0;                ///< The entity that is locked on to.
  };

  struct Names : std::vector<std::string> {
    /// Throws an Error that gives the nearest, if there is none.
    [[nodiscard]] std::size_t index(std::string_view name) const;
  };

  enum class ParameterType : std::uint8_t { kFloat, kInt, kBool, kTrigger };

  /// The names behind the indices. It lasts as long as the client.
  struct Character {
    std::string name;
    std::uint64_t bundle_hash = 0;
    Names buttons, axes, parameters, curves, layers, attachments, joints;
    std::vector<Names> states;  ///< For each layer.
    std::vector<ParameterType> parameter_types;
    std::vector<int> parents;  ///< For each joint: an earlier one, or -1.
  };

  struct Layer {
    std::string_view state;
    std::string_view next;  ///< Empty outside a transition.
    double time = 0.0;      ///< Normalised, and not wrapped.
    double next_time = 0.0;
    float progress = 0.0f;  ///< The weight of `next`.
    float weight = 0.0f;
  };

  /// As this frame should draw it. Its lists follow the names in `character`.
  struct Entity {
    Id id = 0;
    const Character* character = nullptr;
    std::string_view player;  ///< Who drives it, if they have a name.
    Vector position;
    Vector velocity;   ///< Teleports excluded.
    double yaw = 0.0;  ///< About +Y: 0 faces +Z, and 90 faces +X.
    double turn_rate = 0.0;
    double scale = 1.0;
    std::uint32_t teleports = 0;         ///< Changes when it jumps.
    std::span<const double> parameters;  ///< A bool or trigger is 0 or 1.
    std::span<const float> curves;
    std::span<const std::int32_t> attachments;  ///< The joint that holds each, or -1 if it is put away.
    std::vector<Layer> layers;

    [[nodiscard]] double parameter(std::string_view name) const {
      return parameters[character->parameters.index(name)];
    }
  };

  struct Event {
    enum Kind : std::uint8_t { kClip, kStateEnter, kStateExit };
    Kind kind = kClip;
    Id entity = 0;
    std::string_view name;  ///< Of the clip's event, or of the state.
    std::uint32_t layer = 0;
    float weight = 0.0f;       ///< Of the clip within its layer.
    bool predicted = false;    ///< Fired by this client's own step, ahead of the server.
    bool cancelled = false;    ///< Takes back a predicted event that the server did not have.
    float float_value = 0.0f;  ///< These four are a clip event's payload.
    std::int32_t int_value = 0;
    std::string_view string_value;
    std::string_view object_name;
    std::span<const char* const> behaviours;  ///< The engine's scripts on the state.
  };

  struct Hit {
    Id victim = 0;
    Id attacker = 0;  ///< 0 for none. It need not be in view.
    std::string_view hitbox;
    std::uint32_t joint = 0;  ///< That carries the hitbox.
    Vector point;
    std::string_view cause;  ///< The weapon, or the game's own label.
    bool blocked = false;
  };

  /// Relative to the parent joint, to the entity before its scale, or to the world.
  enum class Space : std::uint8_t { kLocal, kModel, kWorld };

  struct Joint {
    struct {
      float x, y, z;
    } position;
    struct {
      float x, y, z, w;
    } rotation;
    float scale;
  };

  /// Joins the server at "HOST:PORT", or throws an Error that says why not.
  explicit Client(const std::string& address);
  Client(const std::string& address, const Options& options);
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;

  /// Leaves, and waits up to half a second for the server to hear.
  ~Client();

  /// Sets what the player holds, until it is set again. No press is lost while playing, however short.
  void send_input(const Input& input);

  /// Receives, reconnects, predicts, moves time on and sends, without blocking. Call it once for each frame.
  /// False once the client has ended.
  bool update();

  [[nodiscard]] const Status& status() const;

  /// The token for the next attempt. A client that has ended with `Reason::kToken` starts again.
  void set_token(const std::string& token);

  /// The player's. Both throw for a spectator, and until the client has played.
  [[nodiscard]] const Character& character() const;
  [[nodiscard]] std::uint32_t button(std::string_view name) const;  ///< A bit for `Input::buttons`.

  // This frame's, and good until the next `update`.

  [[nodiscard]] std::span<const Entity> entities() const;  ///< By rising id.
  [[nodiscard]] const Entity* find(Id id) const;           ///< Null if it is not in view.
  [[nodiscard]] const Entity* player() const;              ///< Null for a spectator, and until it is drawn.
  [[nodiscard]] std::span<const Id> vanished() const;      ///< Handle these before `appeared`.
  [[nodiscard]] std::span<const Id> appeared() const;
  [[nodiscard]] std::span<const Event> events() const;
  [[nodiscard]] std::span<const Hit> hits() const;

  /// The server's fractional tick that others are drawn at.
  [[nodiscard]] double tick() const;

  /// In the order of its character's `joints`. Good until the next call.
  [[nodiscard]] std::span<const Joint> pose(const Entity& entity, Space space = Space::kLocal);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall
