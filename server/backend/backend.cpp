#include "server/backend/backend.h"

#include <array>
#include <atomic>
#include <mutex>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "server/backend/event_watch.h"
#include "server/backend/fields.h"
#include "server/backend/read_commands.h"
#include "server/backend/room_queries.h"
#include "server/backend/room_requests.h"
#include "server/backend/upload.h"
#include "server/world/room.h"

namespace footfall {
namespace {

/// The same bytes for equal requests, in whatever order a client wrote their maps.
std::string body_of(const google::protobuf::Message& request) {
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream text(&bytes);
    google::protobuf::io::CodedOutputStream stream(&text);
    stream.SetSerializationDeterministic(true);
    request.SerializeToCodedStream(&stream);
  }
  return bytes;
}

std::string encode_applied(const Applied& applied) {
  v1::ApplyResponse response;
  response.set_tick(applied.tick);
  for (const EntityId entity : applied.spawned) response.add_spawned(entity);
  for (const std::size_t index : applied.skipped) response.add_skipped(static_cast<std::uint32_t>(index));
  return response.SerializeAsString();
}

}  // namespace

/// A method starts on the transport's thread, unless its request is long. It refuses its call by throwing.
class Backend::Service {
 public:
  struct Method {
    std::string_view name;
    void (*start)(Service& service, const std::optional<std::string>& request, const Reply& reply);
  };

  Service(RoomHost& rooms, BundleStore& bundles, RoomSettings defaults,
          std::function<void(RoomSettings&)> prepare)
      : rooms_(rooms), bundles_(bundles), defaults_(std::move(defaults)), prepare_(std::move(prepare)) {}

  static std::span<const Method> methods() {
    static constexpr std::array<Method, 10> kMethods{{
        {"UploadBundle", start<v1::UploadBundleRequest, &Service::upload_bundle>},
        {"ListBundles", start<v1::ListBundlesRequest, &Service::list_bundles>},
        {"DeleteBundle", start<v1::DeleteBundleRequest, &Service::delete_bundle>},
        {"CreateRoom", start<v1::CreateRoomRequest, &Service::create_room>},
        {"ListRooms", start<v1::ListRoomsRequest, &Service::list_rooms>},
        {"CloseRoom", start<v1::CloseRoomRequest, &Service::close_room>},
        {"Apply", start<v1::ApplyRequest, &Service::apply>},
        {"GetEntities", start<v1::GetEntitiesRequest, &Service::get_entities>},
        {"QueryHits", start<v1::QueryHitsRequest, &Service::query>},
        {"WatchEvents", start<v1::WatchEventsRequest, &Service::watch>},
    }};
    return kMethods;
  }

  void serve(const Method& method, const std::shared_ptr<BackendCall>& call) {
    call->read([this, &method, call](std::optional<std::string> request) {
      const Status status = status_of([&] {
        require_serving();
        const std::size_t size = request ? request->size() : 0;
        const Reply reply(call, unanswered_.take(kCallOverheadBytes + size));
        if (size <= kMaxInlineRequestBytes) return method.start(*this, request, reply);
        run_on(message_thread_, reply,
               [this, &method, bytes = std::move(request), reply] { method.start(*this, bytes, reply); });
      });
      if (!status.ok()) call->finish(status);
    });
  }

  void stop() {
    {
      const std::lock_guard lock(posting_);
      stopping_ = true;
    }
    room_thread_.join();
    bundle_thread_.join();
    message_thread_.join();
  }

 private:
  template <typename Request, void (Service::*kMethod)(const Request&, const Reply&)>
  static void start(Service& service, const std::optional<std::string>& request, const Reply& reply) {
    (service.*kMethod)(parse_request<Request>(request), reply);
  }

  void require_serving() const {
    if (stopping_) require(stopping_status());
  }

  /// Refuses the call with whatever `work` throws, or if the server stops before it can run.
  void run_on(boost::asio::thread_pool& thread, const Reply& reply, std::function<void()> work) {
    const std::lock_guard lock(posting_);
    if (stopping_) return reply.refuse(stopping_status());
    boost::asio::post(thread, [this, reply, work = std::move(work)] {
      reply.attempt([&] {
        require_serving();
        work();
      });
    });
  }

  /// Answers with what `work` gives.
  void answer_on(boost::asio::thread_pool& thread, const Reply& reply, std::function<std::string()> work) {
    run_on(thread, reply, [reply, work = std::move(work)] { reply.send(work()); });
  }

  /// Answers a read of a room with what `encode` gives, which is then no part of the room's work.
  HostedRoom::Done answer_read(const Reply& reply, std::function<std::string()> encode) {
    return [this, reply, encode = std::move(encode)](const Status& status) {
      status.ok() ? answer_on(message_thread_, reply, encode) : reply.refuse(status);
    };
  }

  void upload_bundle(const v1::UploadBundleRequest& first, const Reply& reply) {
    receive_upload(first, reply, unanswered_, [this, reply](const std::shared_ptr<const Upload>& upload) {
      answer_on(bundle_thread_, reply, [this, upload] {
        const StoredBundle bundle = read_bundle(upload->kind, upload->name, upload->bytes);
        bundles_.put(bundle);
        return bundle_info(bundle).SerializeAsString();
      });
    });
  }

  void list_bundles(const v1::ListBundlesRequest& /*request*/, const Reply& reply) {
    v1::ListBundlesResponse response;
    for (const StoredBundle& bundle : bundles_.list()) *response.add_bundles() = bundle_info(bundle);
    reply.send(response.SerializeAsString());
  }

  void delete_bundle(const v1::DeleteBundleRequest& request, const Reply& reply) {
    bundles_.remove(read_kind(request.kind()), request.name());
    reply.send(v1::DeleteBundleResponse().SerializeAsString());
  }

  void create_room(const v1::CreateRoomRequest& request, const Reply& reply) {
    answer_on(room_thread_, reply, [this, request] {
      return creations_.once(request.request_id(), body_of(request), [&] {
        RoomOrder order = read_room_order(request, defaults_, bundles_);
        if (prepare_) prepare_(order.settings);
        return room_info(*rooms_.open(std::move(order.settings), order.kept_events)).SerializeAsString();
      });
    });
  }

  /// A page token is the name of the last room that was given.
  void list_rooms(const v1::ListRoomsRequest& request, const Reply& reply) {
    v1::ListRoomsResponse response;
    std::size_t bytes = 0;
    for (const auto& room : rooms_.list()) {
      if (!request.page_token().empty() && room->facts().settings.name <= request.page_token()) continue;
      if (bytes >= kPageBytes) {
        response.set_next_page_token(response.rooms().rbegin()->name());
        break;
      }
      bytes += (*response.add_rooms() = room_info(*room)).ByteSizeLong();
    }
    reply.send(response.SerializeAsString());
  }

  void close_room(const v1::CloseRoomRequest& request, const Reply& reply) {
    check_size("reason", request.reason().size(), kMaxReasonBytes, "bytes");
    answer_on(room_thread_, reply, [this, request] {
      const std::shared_ptr<HostedRoom> room = rooms_.at(request.room());
      const std::string why = request.reason().empty() ? "" : ": " + request.reason();
      rooms_.close(*room, {StatusCode::kAborted,
                           fmt::format("room '{}' has closed{}", room->facts().settings.name, why)});
      return room_info(*room).SerializeAsString();
    });
  }

  void apply(const v1::ApplyRequest& request, const Reply& reply) {
    const std::shared_ptr<HostedRoom> hosted = rooms_.at(request.room());
    std::string body;
    if (!request.request_id().empty()) {
      v1::ApplyRequest unaddressed = request;  // A retry may call the room by its name or by its id.
      unaddressed.clear_room();
      body = body_of(unaddressed);
    }
    const auto response = std::make_shared<std::string>();
    hosted->change(
        [response, &requests = hosted->requests(), id = request.request_id(), body = std::move(body),
         batch = read_commands(request)](Room& room) {
          *response = requests.once(id, body, [&] { return encode_applied(batch.apply_to(room)); });
        },
        [response, reply](const Status& status) {
          status.ok() ? reply.send(std::move(*response)) : reply.refuse(status);
        });
  }

  void get_entities(const v1::GetEntitiesRequest& request, const Reply& reply) {
    const std::shared_ptr<HostedRoom> hosted = rooms_.at(request.room());
    const auto page = std::make_shared<EntityPage>();
    hosted->read(
        [page, request](Room& room) {
          *page = read_entities(room, request);
          return true;
        },
        answer_read(reply, [page, characters_holder = hosted] { return encode_entities(*page); }));
  }

  void query(const v1::QueryHitsRequest& request, const Reply& reply) {
    const std::shared_ptr<HostedRoom> hosted = rooms_.at(request.room());
    const auto queries = std::make_shared<HitQueries>(request);
    hosted->read([queries](Room& room) { return queries->answer_next(room); },
                 answer_read(reply, [queries] { return queries->response().SerializeAsString(); }));
  }

  void watch(const v1::WatchEventsRequest& request, const Reply& reply) {
    watch_events(request, rooms_.at(request.room()), reply, watchers_.take(1));
  }

  RoomHost& rooms_;
  BundleStore& bundles_;
  RoomSettings defaults_;
  std::function<void(RoomSettings&)> prepare_;
  Quota unanswered_{kMaxUnansweredBytes, "too many calls are waiting for their answers; try again shortly"};
  Quota watchers_{kMaxWatchers, fmt::format("{} calls are watching events already; end some", kMaxWatchers)};
  RequestLedger creations_;  ///< Only for `room_thread_`.

  std::mutex posting_;  ///< So that nothing is given to a thread that has been joined.
  std::atomic<bool> stopping_ = false;
  boost::asio::thread_pool room_thread_{1};     ///< Opens and closes rooms, in the order asked.
  boost::asio::thread_pool bundle_thread_{1};   ///< Checks uploads. A large level takes seconds.
  boost::asio::thread_pool message_thread_{1};  ///< Reads long requests, and encodes what is read from rooms.
};

Backend::Backend(RoomHost& rooms, BundleStore& bundles, const RoomSettings& room_defaults,
                 std::function<void(RoomSettings&)> prepare_room)
    : service_(std::make_unique<Service>(rooms, bundles, room_defaults, std::move(prepare_room))) {}

Backend::~Backend() = default;

std::vector<std::string> Backend::method_paths() {
  std::vector<std::string> paths;
  for (const Service::Method& method : Service::methods()) {
    paths.push_back(fmt::format("/footfall.v1.Backend/{}", method.name));
  }
  return paths;
}

void Backend::serve(std::size_t method, const std::shared_ptr<BackendCall>& call) {
  service_->serve(Service::methods()[method], call);
}

void Backend::stop() {
  service_->stop();
}

}  // namespace footfall
