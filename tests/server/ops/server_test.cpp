#include "server/ops/server.h"

#include <cmath>
#include <future>

#include <gmock/gmock.h>
#include <grpcpp/grpcpp.h>

#include "client/grpc/connection.h"
#include "footfall/v1/play.grpc.pb.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "tests/support/error_text.h"
#include "tests/support/served.h"

namespace footfall {
namespace {

using testing::HasSubstr;

/// Runs frames until `done` or the end of the stream. The test's own time limit bounds it.
void play_until(Connection& client, const std::function<bool()>& done) {
  while (client.update() && !done()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void play_ticks(Connection& client, Tick ticks) {
  const Tick end = client.session().world().newest_tick() + ticks;
  play_until(client, [&] { return client.session().world().newest_tick() >= end; });
}

std::shared_ptr<grpc::Channel> open_channel(const std::string& server,
                                            grpc::ChannelArguments arguments = {}) {
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return grpc::CreateCustomChannel(server, grpc::InsecureChannelCredentials(), arguments);
}

/// A stream on generated stubs alone, as a client in any language would have.
struct StubStream {
  explicit StubStream(const std::string& server, const grpc::ChannelArguments& arguments = {})
      : stub(v1::Game::NewStub(open_channel(server, arguments))), stream(stub->Play(&context)) {}

  v1::Welcome join(int entities = 1) const {
    v1::ClientMessage message;
    message.mutable_join()->set_protocol_version(1);
    for (int i = 0; i < entities; ++i) message.mutable_join()->add_spawns();
    stream->Write(message);
    return read().welcome();
  }

  v1::ServerMessage read() const {
    v1::ServerMessage message;
    EXPECT_TRUE(stream->Read(&message));
    return message;
  }

  grpc::Status finish() const {
    for (v1::ServerMessage message; stream->Read(&message);) {
    }
    return stream->Finish();
  }

  std::unique_ptr<v1::Game::Stub> stub;
  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientReaderWriter<v1::ClientMessage, v1::ServerMessage>> stream;
};

class Serving : public testing::Test {
 protected:
  RoomSettings room = room_of("mannequin");
  std::optional<Server> server{ServerSettings{.rooms = {room}}};
  std::string address = to_string(server->grpc_address());
};

TEST_F(Serving, AClientFetchesTheBundleWalksAndIsPosed) {
  Connection client(address);
  EXPECT_EQ(client.character_of(client.player()), room.characters[0]->archetype.character());
  client.send_input({.move = {0.0f, 1.0f}, .buttons = client.button("run")});
  EntityView view;
  play_until(client,
             [&] { return client.sample(client.player(), view) && view.posture.root.position.z > 2.0; });
  EXPECT_GT(view.posture.root.position.z, 2.0);

  const Index head = index_by_name(client.character_of(client.player()).skeleton, "Head");
  EXPECT_NEAR(view.posture.to_world(client.pose(client.player(), view)[head].position).y, 1.55, 0.2);
  EXPECT_THAT(error_text([&] { return client.button("rnu"); }), HasSubstr("did you mean 'run'?"));
}

TEST(Predicting, AClientFetchesTheLevelAndRunsAheadOfASlowLink) {
  RoomSettings room = room_of("mannequin");
  room.level = Level({.boxes = {{{0.0, 2.5, 0.0}, {100.0, 1.0, 100.0}}}, .spawns = {{{0.0, 3.0, 0.0}}}});
  const Server server({.rooms = {room}});
  Connection client(to_string(server.grpc_address()), {.predict = true});
  client.worsen_link({.round_trip = 0.3});
  play_ticks(client, 30);
  client.send_input({.move = {0.0f, 1.0f}});

  EntityView drawn;
  play_until(client,
             [&] { return client.sample(client.player(), drawn) && drawn.posture.root.position.z > 1.0; });
  EntityView heard;
  ASSERT_TRUE(client.session().world().newest(client.player(), heard));
  EXPECT_GT(drawn.posture.root.position.z, heard.posture.root.position.z + 0.2);
  EXPECT_NEAR(drawn.posture.root.position.y, 3.0, 0.02);
  EXPECT_THAT(error_text([&] { client.worsen_link({}); }), HasSubstr("already"));
}

TEST_F(Serving, GeneratedStubsAloneAreEnoughToPlay) {
  StubStream client(address);
  const v1::Welcome welcome = client.join();
  EXPECT_EQ(welcome.tick_rate(), 30U);
  v1::ClientMessage message;
  v1::PlayerInput& input = *message.add_inputs();
  input.set_entity(welcome.entities(0));
  input.set_sequence(1);
  input.set_hold(true);
  input.set_move_y(1.0f);

  v1::Snapshot snapshot;
  while (!HasFailure() && (snapshot.events().empty() || snapshot.events(0).name() != "Footstep")) {
    client.stream->Write(message);
    snapshot = client.read().snapshot();
    message.set_acknowledged_tick(snapshot.tick());
  }
  const v1::Entity& entity = snapshot.entities(0);
  EXPECT_EQ(snapshot.applied_inputs(0), 1U);
  EXPECT_GT(entity.displacement().z(), 0.0);
  EXPECT_EQ(welcome.characters(0).layers(0).states(static_cast<int>(entity.layers(0).state())), "Move");
  client.stream->WritesDone();
  EXPECT_TRUE(client.finish().ok());
}

TEST_F(Serving, BadClientsGetAStatusAndTheOthersPlayOn) {
  Connection good(address);

  StubStream nan(address);
  v1::ClientMessage message;
  message.add_inputs()->set_entity(nan.join().entities(0));
  message.mutable_inputs(0)->set_move_x(NAN);
  nan.stream->Write(message);
  EXPECT_EQ(nan.finish().error_code(), grpc::INVALID_ARGUMENT);

  StubStream giant(address);
  message.mutable_join()->set_room(std::string(2 << 20, 'x'));
  giant.stream->Write(message);
  EXPECT_EQ(giant.finish().error_code(), grpc::RESOURCE_EXHAUSTED);

  grpc::ChannelArguments gzip;
  gzip.SetCompressionAlgorithm(GRPC_COMPRESS_GZIP);
  StubStream bomb(address, gzip);
  bomb.stream->Write(message);
  EXPECT_EQ(bomb.finish().error_code(), grpc::UNIMPLEMENTED);

  CallQueue queue;
  std::optional<Status> end;
  std::optional<Call> garbage;
  garbage.emplace(queue, address, "/footfall.v1.Game/Play",
                  Call::Handlers{[](std::string_view) {}, [&] { garbage->write("\xff\xff\xff"); },
                                 [&](const Status& status) { end = status; }});
  while (!end) queue.poll(0.01);
  EXPECT_EQ(end->code, StatusCode::kInvalidArgument);

  play_ticks(good, 5);
  EXPECT_FALSE(good.ended());
  EXPECT_EQ(good.session().world().view_size(), 1U);
}

TEST_F(Serving, RefusalsReachTheUserInWords) {
  const auto refusal = [&](const JoinOptions& options) {
    return error_text([&] { return Connection(address, options).ready(); });
  };
  EXPECT_THAT(refusal({.room = "mian"}), HasSubstr("unknown room 'mian'; did you mean 'main'?"));
  EXPECT_THAT(refusal({.characters = {"ogre"}}), HasSubstr("unknown character 'ogre'"));

  StubStream client(address);
  grpc::ClientContext context;
  EXPECT_EQ(client.stub->GetBundle(&context, {})->Finish().error_code(), grpc::NOT_FOUND);
}

TEST_F(Serving, ASecondServerCannotShareAPort) {
  const auto fault = [](const ServerSettings& settings) {
    return error_text([&] { return Server(settings).grpc_address(); });
  };
  EXPECT_THAT(fault({.grpc = server->grpc_address(), .rooms = {room}}),
              HasSubstr("cannot listen for gRPC on " + address));
  EXPECT_THAT(fault({.http = server->http_address(), .rooms = {room}}), HasSubstr("already in use"));
}

TEST_F(Serving, StoppingTellsClientsWhyAndIsNotHeldUpByOneThatStoppedReading) {
  Connection polite(address);
  grpc::ChannelArguments small_window;
  small_window.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  small_window.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 4096);
  StubStream frozen(address, small_window);
  frozen.join(2000);
  const StubStream silent(address);
  play_ticks(polite, 20);

  auto stopped = std::async(std::launch::async, [&] { server.reset(); });
  play_until(polite, [] { return false; });
  EXPECT_EQ(polite.ended()->code, StatusCode::kUnavailable);
  EXPECT_EQ(polite.ended()->message, "the server is shutting down");
  stopped.get();
  EXPECT_THAT(error_text([&] { return Connection(address).ready(); }), HasSubstr("cannot join " + address));
}

TEST_F(Serving, HealthSaysServingUntilItStops) {
  namespace health = grpc::health::v1;
  const auto stub = health::Health::NewStub(open_channel(address));
  health::HealthCheckRequest request;
  health::HealthCheckResponse response;
  const auto check = [&](const std::string& service) {
    grpc::ClientContext context;
    request.set_service(service);
    return stub->Check(&context, request, &response).error_code();
  };
  EXPECT_EQ(check("other"), grpc::NOT_FOUND);
  EXPECT_EQ(check("footfall.v1.Game"), grpc::OK);
  EXPECT_EQ(response.status(), health::HealthCheckResponse::SERVING);

  grpc::ClientContext context;
  const auto watch = stub->Watch(&context, {});
  ASSERT_TRUE(watch->Read(&response));
  EXPECT_EQ(response.status(), health::HealthCheckResponse::SERVING);
  server.reset();
  ASSERT_TRUE(watch->Read(&response));
  EXPECT_EQ(response.status(), health::HealthCheckResponse::NOT_SERVING);
}

TEST(Rooms, TickApartOnSeveralThreads) {
  RoomSettings fast = room_of("mannequin");
  fast.name = "fast";
  fast.tick_rate = 120;
  const Server server({.rooms = {room_of("mannequin"), fast}, .worker_threads = 2, .network_threads = 2});
  Connection first(to_string(server.grpc_address()));
  Connection second(to_string(server.grpc_address()), {.room = "fast"});
  play_ticks(first, 3);
  play_ticks(second, 3);
  EXPECT_EQ(first.session().tick_rate(), 30);
  EXPECT_EQ(second.session().tick_rate(), 120);
  EXPECT_EQ(first.entities().size(), 1U);
  EXPECT_EQ(second.entities().size(), 1U);
}

TEST(Address, ReadsHostAndPort) {
  EXPECT_EQ(to_string(parse_address("localhost:80")), "localhost:80");
  EXPECT_EQ(to_string(parse_address(":0")), "127.0.0.1:0");
  EXPECT_EQ(parse_address("[::1]:65535").host, "::1");
  for (const char* text :
       {"", "7470", "host:", "host:65536", "host:-1", "::1:80", "http://host:80", "host:80x"}) {
    EXPECT_THAT(error_text([&] { return parse_address(text); }), HasSubstr("is not HOST:PORT")) << text;
  }
}

}  // namespace
}  // namespace footfall
