// footfall::Client is the C library in C++'s types, and has no behaviour of its own.

#include <algorithm>
#include <bit>

#include <footfall/client.h>
#include <footfall/footfall.h>

namespace footfall {
namespace {

template <typename Result>
Result checked(Result result) {
  if constexpr (std::is_pointer_v<Result>) {
    if (result != nullptr) return result;
  } else {
    if (result >= 0) return result;
  }
  throw Client::Error(footfall_error());
}

footfall_client* connect(const std::string& address, const Client::Options& from) {
  std::vector<footfall_bundle> bundles;
  for (const auto& [character, hash] : from.bundles) bundles.push_back({character.c_str(), hash});
  const int flags = (from.predict ? FOOTFALL_PREDICT : 0) | (from.spectate ? FOOTFALL_SPECTATE : 0) |
                    (from.tls ? FOOTFALL_TLS : 0) | (from.own_view ? FOOTFALL_OWN_VIEW : 0);
  const footfall_options options{
      .size = sizeof(footfall_options),
      .flags = static_cast<std::uint32_t>(flags),
      .pose = static_cast<std::uint32_t>(from.poses),
      .snapshot_interval = from.snapshot_interval,
      .room = from.room.c_str(),
      .character = from.character.c_str(),
      .player = from.player.c_str(),
      .token = from.token.c_str(),
      .ca_file = from.ca_file.c_str(),
      .cache_folder = from.cache_folder.c_str(),
      .bundles = bundles.data(),
      .bundle_count = static_cast<std::uint32_t>(bundles.size()),
      .byte_budget = from.byte_budget,
      .reconnect_seconds = from.reconnect_seconds == 0.0 ? -1.0 : from.reconnect_seconds,
      .focus = std::bit_cast<footfall_vector>(from.focus),
      .simulated_link = std::bit_cast<footfall_link>(from.simulated_link)};
  return checked(footfall_connect(address.c_str(), &options));
}

Client::Names read(const footfall_names& names) {
  return {{names.items, names.items + names.count}};
}

Client::Vector read(const footfall_vector& vector) {
  return {vector.x, vector.y, vector.z};
}

Client::Layer read(const footfall_layer& layer, const footfall_names& states) {
  const auto name = [&](std::int32_t state) { return state < 0 ? "" : states.items[state]; };
  return {name(layer.state), name(layer.next), layer.time, layer.next_time, layer.progress, layer.weight};
}

Client::Event read(const footfall_event& event) {
  return {.kind = static_cast<Client::Event::Kind>(event.kind),
          .entity = event.entity,
          .name = event.name,
          .layer = event.layer,
          .weight = event.weight,
          .predicted = event.predicted != 0,
          .cancelled = event.cancelled != 0,
          .float_value = event.float_value,
          .int_value = event.int_value,
          .string_value = event.string_value,
          .object_name = event.object_name,
          .behaviours = {event.behaviours.items, event.behaviours.count}};
}

Client::Hit read(const footfall_hit& hit) {
  return {hit.victim, hit.attacker, hit.hitbox, hit.joint, read(hit.point), hit.cause, hit.blocked != 0};
}

template <typename From, typename To>
void read_all(const From* const* items, std::size_t count, std::vector<To>& list) {
  list.clear();
  for (const From* item : std::span(items, count)) list.push_back(read(*item));
}

}  // namespace

struct Client::Parts {
  std::unique_ptr<footfall_client, decltype(&footfall_destroy)> handle{nullptr, footfall_destroy};
  std::map<const footfall_character*, Character> characters;
  Status status;
  const Character* player_character = nullptr;

  footfall_frame frame{};
  std::vector<Entity> entities;  ///< The frame's, and spares that keep their memory.
  std::vector<Event> events;
  std::vector<Hit> hits;
  std::vector<footfall_joint> raw_joints;
  std::vector<Joint> joints;

  const Character* character_of(const footfall_character* from) {
    if (from == nullptr) return nullptr;
    const auto [entry, is_new] = characters.try_emplace(from);
    if (is_new) {
      entry->second = {.name = from->name,
                       .bundle_hash = from->bundle_hash,
                       .buttons = read(from->buttons),
                       .axes = read(from->axes),
                       .parameters = read(from->parameters),
                       .curves = read(from->curves),
                       .layers = read(from->layers),
                       .attachments = read(from->attachments),
                       .joints = read(from->joints),
                       .states = {},
                       .parameter_types = {},
                       .parents = {from->parents, from->parents + from->joints.count}};
      for (const footfall_names& states : std::span(from->states, from->layers.count))
        entry->second.states.push_back(read(states));
      for (const std::uint32_t type : std::span(from->parameter_types, from->parameters.count))
        entry->second.parameter_types.push_back(static_cast<ParameterType>(type));
    }
    return &entry->second;
  }

  void read_status() {
    const footfall_status& from = *checked(footfall_get_status(handle.get()));
    status.state = static_cast<State>(from.state);
    status.reason = static_cast<Reason>(from.reason);
    status.message = from.message;
    status.failures = from.failures;
    status.resumed = from.resumed != 0;
    status.tick_rate = from.tick_rate;
    player_character = character_of(from.character);
  }

  void read_entity(const footfall_entity& from, Entity& entity) {
    const footfall_character& names = *from.character;
    entity = {.id = from.id,
              .character = character_of(&names),
              .player = from.player,
              .position = read(from.position),
              .velocity = read(from.velocity),
              .yaw = from.yaw,
              .turn_rate = from.turn_rate,
              .scale = from.scale,
              .teleports = from.teleports,
              .parameters = {from.parameters, names.parameters.count},
              .curves = {from.curves, names.curves.count},
              .attachments = {from.attachments, names.attachments.count},
              .layers = std::move(entity.layers)};
    entity.layers.resize(names.layers.count);
    for (std::size_t i = 0; i < names.layers.count; ++i)
      entity.layers[i] = read(from.layers[i], names.states[i]);
  }
};

std::size_t Client::Names::index(std::string_view name) const {
  const auto found = std::find(begin(), end(), name);
  if (found != end()) return static_cast<std::size_t>(found - begin());

  std::vector<const char*> items;  // The library words the error.
  for (const std::string& item : *this) items.push_back(item.c_str());
  const footfall_names names{items.data(), items.size()};
  return static_cast<std::size_t>(checked(footfall_find(&names, std::string(name).c_str())));
}

Client::Client(const std::string& address) : Client(address, Options()) {}

Client::Client(const std::string& address, const Options& options) : parts_(std::make_unique<Parts>()) {
  parts_->handle.reset(connect(address, options));
  const bool failed = options.wait && footfall_wait(parts_->handle.get()) < 0;
  parts_->read_status();
  if (failed) throw Error(footfall_error(), status().reason);
}

Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

void Client::send_input(const Input& input) {
  footfall_input raw{.size = sizeof(footfall_input),
                     .buttons = input.buttons,
                     .move_x = input.move.x,
                     .move_y = input.move.y,
                     .look = input.look,
                     .pitch = input.pitch,
                     .target = input.target};
  std::ranges::copy(input.axes, raw.axes);
  checked(footfall_send_input(parts_->handle.get(), &raw));
}

bool Client::update() {
  Parts& parts = *parts_;
  const footfall_frame& frame = parts.frame = *checked(footfall_update(parts.handle.get()));
  if (parts.entities.size() < frame.entity_count) parts.entities.resize(frame.entity_count);
  for (std::size_t i = 0; i < frame.entity_count; ++i)
    parts.read_entity(*frame.entities[i], parts.entities[i]);
  read_all(frame.events, frame.event_count, parts.events);
  read_all(frame.hits, frame.hit_count, parts.hits);
  parts.read_status();
  return status().state != State::kEnded;
}

const Client::Status& Client::status() const {
  return parts_->status;
}

void Client::set_token(const std::string& token) {
  checked(footfall_set_token(parts_->handle.get(), token.c_str()));
  parts_->read_status();
}

const Client::Character& Client::character() const {
  if (parts_->player_character == nullptr)
    throw Error("this client drives nothing: it spectates, or is not playing");
  return *parts_->player_character;
}

std::uint32_t Client::button(std::string_view name) const {
  return std::uint32_t{1} << character().buttons.index(name);
}

std::span<const Client::Entity> Client::entities() const {
  return {parts_->entities.data(), parts_->frame.entity_count};
}

const Client::Entity* Client::find(Id id) const {
  const std::span<const Entity> all = entities();
  const auto found = std::ranges::lower_bound(all, id, {}, &Entity::id);
  return found == all.end() || found->id != id ? nullptr : &*found;
}

const Client::Entity* Client::player() const {
  return parts_->frame.player == nullptr ? nullptr : find(parts_->frame.player->id);
}

std::span<const Client::Id> Client::vanished() const {
  return {parts_->frame.vanished, parts_->frame.vanished_count};
}

std::span<const Client::Id> Client::appeared() const {
  return {parts_->frame.appeared, parts_->frame.appeared_count};
}

std::span<const Client::Event> Client::events() const {
  return parts_->events;
}

std::span<const Client::Hit> Client::hits() const {
  return parts_->hits;
}

double Client::tick() const {
  return parts_->frame.tick;
}

std::span<const Client::Joint> Client::pose(const Entity& entity, Space space) {
  std::vector<footfall_joint>& raw = parts_->raw_joints;
  raw.resize(entity.character->joints.size());
  checked(footfall_pose(parts_->handle.get(), entity.id, static_cast<std::uint32_t>(space), raw.data(),
                        raw.size()));
  parts_->joints.resize(raw.size());
  std::ranges::transform(raw, parts_->joints.begin(),
                         [](const auto& it) { return std::bit_cast<Joint>(it); });
  return parts_->joints;
}

}  // namespace footfall
