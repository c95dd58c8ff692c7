#include "server/backend/room_queries.h"

#include <charconv>
#include <cmath>
#include <set>

#include "server/backend/fields.h"
#include "server/world/room.h"
#include "shared/asset/suggest.h"

namespace footfall {
namespace {

constexpr std::string_view kEveryJoint = "*";

void require_entity(const Room& room, EntityId entity) {
  if (room.has(entity)) return;
  throw Refusal(StatusCode::kNotFound,
                fmt::format("room '{}' has no entity {}", room.settings().name, entity));
}

/// A room would take the nearest tick that it has, and so answer another question than was asked.
double kept_tick(const Room& room, double tick) {
  if (std::isnan(tick)) throw Error("the tick is not a number");
  if (static_cast<double>(room.oldest()) <= tick && tick <= static_cast<double>(room.now())) return tick;
  throw Refusal(StatusCode::kOutOfRange,
                fmt::format("tick {} is not kept: the room can rewind to those from {} to {}", tick,
                            room.oldest(), room.now()));
}

/// A page token is the id of the last entity that was given.
EntityId read_page_token(const std::string& token) {
  EntityId last = 0;
  const auto [end, fault] = std::from_chars(token.data(), token.data() + token.size(), last);
  if (token.empty() || (fault == std::errc() && end == token.data() + token.size())) return last;
  throw Error("page_token is not a next_page_token of GetEntities");
}

/// Rising.
std::vector<EntityId> wanted_entities(const Room& room, const v1::GetEntitiesRequest& request) {
  std::vector<EntityId> ids(request.entities().begin(), request.entities().end());
  if (ids.empty()) ids = room.entity_ids();
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  ids.erase(ids.begin(), std::ranges::upper_bound(ids, read_page_token(request.page_token())));
  if (request.skip_missing()) std::erase_if(ids, [&](EntityId id) { return !room.has(id); });
  return ids;
}

std::set<std::string_view> wanted_joints(const Room& room, const v1::GetEntitiesRequest& request) {
  std::set<std::string_view> wanted(request.joints().begin(), request.joints().end());
  if (wanted.empty()) return wanted;
  std::vector<std::string> known;
  for (const auto& served : room.settings().characters) {
    for (const auto& joint : served->archetype.character().skeleton) known.push_back(joint.name);
  }
  for (const std::string_view name : wanted) {
    if (name == kEveryJoint || std::ranges::find(known, name) != known.end()) continue;
    throw Error(unknown_name("joint", name, known));
  }
  return wanted;
}

void write_value(const EntityReport::Variable& variable, v1::Value& value) {
  if (const auto* number = std::get_if<double>(&variable.value)) {
    value.set_number(*number);
  } else if (const auto* vector = std::get_if<glm::dvec2>(&variable.value)) {
    value.mutable_vector()->set_x(vector->x);
    value.mutable_vector()->set_y(vector->y);
  } else {
    write_place(std::get<Root>(variable.value), *value.mutable_place());
  }
}

void write_layer(const EntityReport::Layer& layer, v1::EntityInfo::Layer& info) {
  info.set_name(std::string(layer.name));
  info.set_state(std::string(layer.state));
  info.set_tag(std::string(layer.tag));
  info.set_time(layer.time);
  info.set_next(std::string(layer.next));
  info.set_next_time(layer.next_time);
  info.set_progress(layer.progress);
  info.set_weight(layer.weight);
}

void write_entity(const EntityPage::Entry& entry, v1::EntityInfo& info) {
  const EntityReport& report = entry.report;
  info.set_id(report.id);
  info.set_character(std::string(report.character));
  info.set_player(report.player);
  info.set_connected(report.connected);
  write_plain(report.root.position, *info.mutable_position());
  info.set_yaw(to_degrees(report.root.yaw));
  write_plain(report.velocity, *info.mutable_velocity());
  info.set_grounded(report.grounded);
  info.set_target(report.target);
  info.set_speed(report.speed);
  info.set_scale(report.scale);
  info.set_clip_override(std::string(report.clip_override));
  for (const auto& parameter : report.parameters) {
    (*info.mutable_parameters())[std::string(parameter.name)] = parameter.value;
  }
  for (const auto& variable : report.variables) {
    write_value(variable, (*info.mutable_variables())[std::string(variable.name)]);
  }
  for (const auto& curve : report.curves) (*info.mutable_curves())[std::string(curve.name)] = curve.value;
  for (const auto& layer : report.layers) write_layer(layer, *info.add_layers());
  for (const WorldJoint& joint : entry.joints) {
    v1::EntityInfo::Joint& pose = (*info.mutable_joints())[std::string(joint.name)];
    write_plain(joint.position, *pose.mutable_position());
    write_plain(joint.rotation, *pose.mutable_rotation());
  }
}

Ray read_ray(const v1::HitQuery::Ray& message) {
  Ray ray{read_plain(message.origin()), read_plain(message.direction())};
  if (message.has_length()) ray.length = message.length();
  return ray;
}

std::vector<Contact> run_query(Room& room, const Viewpoint& view, const v1::HitQuery& query) {
  if (query.has_overlap()) {
    const v1::HitQuery::Overlap& shape = query.overlap();
    return room.overlap(view, read_plain(shape.start()),
                        read_plain(shape.has_end() ? shape.end() : shape.start()), shape.radius());
  }
  if (!query.has_ray() && !query.has_sweep()) throw Error("it needs a ray, a sweep or an overlap");
  const std::optional<Contact> first =
      query.has_ray() ? room.cast_ray(view, read_ray(query.ray()))
                      : room.sweep_sphere(view, read_ray(query.sweep().ray()), query.sweep().radius());
  return first ? std::vector{*first} : std::vector<Contact>{};
}

void write_contact(const Room& room, const Contact& contact, v1::Contact& message) {
  message.set_entity(contact.entity);
  if (contact.entity != 0)
    message.set_hitbox(room.character_of(contact.entity).hitboxes[contact.hitbox].name);
  message.set_blocked(contact.blocked);
  message.set_distance(contact.distance);
  write_plain(contact.point, *message.mutable_point());
  write_plain(contact.normal, *message.mutable_normal());
}

/// With a tick, the viewer may have left since: their shot still counts.
Viewpoint read_viewpoint(const Room& room, const v1::QueryHitsRequest& request) {
  if (request.has_tick()) return {kept_tick(room, request.tick()), request.viewer()};
  if (request.viewer() == 0) return {static_cast<double>(room.now())};
  require_entity(room, request.viewer());
  return room.view_of(request.viewer());
}

}  // namespace

EntityPage read_entities(const Room& room, const v1::GetEntitiesRequest& request) {
  const std::set<std::string_view> joints = wanted_joints(room, request);
  const double tick =
      request.has_joints_tick() ? kept_tick(room, request.joints_tick()) : static_cast<double>(room.now());
  std::vector<EntityId> ids = wanted_entities(room, request);
  const std::size_t most = joints.empty() ? kMaxPageEntities : kMaxPagePoses;

  EntityPage page{.tick = room.now(), .has_more = ids.size() > most};
  if (page.has_more) ids.resize(most);
  for (const EntityId id : ids) {
    require_entity(room, id);
    EntityPage::Entry& entry = page.entries.emplace_back();
    entry.report = room.read(id);
    if (joints.empty()) continue;
    entry.joints = room.joints(id, tick);
    if (joints.contains(kEveryJoint)) continue;
    std::erase_if(entry.joints, [&](const WorldJoint& joint) { return !joints.contains(joint.name); });
  }
  return page;
}

std::string encode_entities(const EntityPage& page) {
  v1::GetEntitiesResponse response;
  response.set_tick(page.tick);
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < page.entries.size() && bytes < kPageBytes; ++count) {
    v1::EntityInfo& info = *response.add_entities();
    write_entity(page.entries[count], info);
    bytes += info.ByteSizeLong();
  }
  if (page.has_more || count < page.entries.size()) {
    response.set_next_page_token(std::to_string(page.entries[count - 1].report.id));
  }
  return response.SerializeAsString();
}

HitQueries::HitQueries(v1::QueryHitsRequest request) : request_(std::move(request)) {
  check_size("the request", static_cast<std::size_t>(request_.queries_size()), kMaxHitQueries, "queries");
}

bool HitQueries::answer_next(Room& room) {
  if (!view_) view_ = read_viewpoint(room, request_);
  response_.set_tick(view_->tick);
  if (request_.queries().empty()) return true;

  const int index = response_.results_size();
  within("queries", index, [&] {
    if (view_->tick < static_cast<double>(room.oldest())) {
      throw Refusal(StatusCode::kOutOfRange,
                    fmt::format("tick {} is no longer kept, after the queries before this; ask with fewer or "
                                "smaller shapes",
                                view_->tick));
    }
    const std::vector<Contact> contacts = run_query(room, *view_, request_.queries(index));
    contacts_ += contacts.size();
    if (contacts_ > kMaxContacts) {
      throw Refusal(
          StatusCode::kResourceExhausted,
          fmt::format("that makes over {} contacts; ask with fewer or smaller shapes", kMaxContacts));
    }
    v1::QueryHitsResponse::Result& result = *response_.add_results();
    for (const Contact& contact : contacts) write_contact(room, contact, *result.add_contacts());
  });
  return response_.results_size() == request_.queries_size();
}

}  // namespace footfall
