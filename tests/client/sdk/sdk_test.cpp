// The C++ client, and the C library under it, over gRPC to a real server.

#include <chrono>
#include <functional>
#include <optional>
#include <thread>

#include <footfall/client.h>
#include <footfall/footfall.h>
#include <gmock/gmock.h>

#include "client/grpc/call.h"
#include "server/ops/server.h"
#include "tests/support/served.h"
#include "tests/support/temp_folder.h"

namespace footfall {
namespace {

using testing::HasSubstr;

constexpr double kPatienceSeconds = 60.0;

/// Runs frames until `done`. False if that never came.
bool play_until(std::initializer_list<Client*> clients, const std::function<bool()>& done) {
  for (const double end = CallQueue::now() + kPatienceSeconds; CallQueue::now() < end;) {
    for (Client* client : clients) client->update();
    if (done()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
  }
  return false;
}

class Sdk : public testing::Test {
 protected:
  [[nodiscard]] Client::Error refusal(const Client::Options& options) const {
    try {
      const Client client(address, options);
    } catch (const Client::Error& error) {
      return error;
    }
    return Client::Error("no error");
  }

  ServerSettings settings{.rooms = {room_of("mannequin")}};
  std::optional<Server> server{std::in_place, settings};
  std::string address = to_string(server->grpc_address());
};

TEST_F(Sdk, RunsAndIsSeenByAnotherUntilItLeaves) {
  Client watcher(address, {.spectate = true});
  std::optional<Client> runner(std::in_place, address, Client::Options{.player = "ann", .predict = true});
  runner->send_input({.move = {0.0f, 1.0f}, .buttons = runner->button("run")});
  bool stepped = false;
  ASSERT_TRUE(play_until({&watcher, &*runner}, [&] {
    for (const Client::Event& event : watcher.events()) stepped |= event.name == "Footstep";
    return stepped && watcher.entities()[0].velocity.z > 3.0;
  }));

  const Client::Entity& seen = watcher.entities()[0];
  const Client::Id id = seen.id;
  EXPECT_EQ(id, runner->player()->id);
  EXPECT_EQ(seen.player, "ann");
  EXPECT_EQ(seen.parameter("Moving"), 1.0);
  EXPECT_EQ(seen.layers[0].weight, 1.0f);
  EXPECT_THAT(seen.character->states[0], testing::Contains(seen.layers[0].state));
  EXPECT_EQ(seen.character->parameter_types[seen.character->parameters.index("Jump")],
            Client::ParameterType::kTrigger);
  EXPECT_GT(watcher.tick(), 1.0);
  const std::size_t head = seen.character->joints.index("Head");
  EXPECT_NEAR(watcher.pose(seen, Client::Space::kWorld)[head].position.y, 1.55, 0.2);
  EXPECT_EQ(watcher.player(), nullptr);
  EXPECT_THAT([&] { return runner->button("rnu"); },
              testing::ThrowsMessage<Client::Error>(HasSubstr("'run'?")));
  EXPECT_THAT([&] { watcher.send_input({}); }, testing::ThrowsMessage<Client::Error>(HasSubstr("spectator")));

  runner.reset();
  ASSERT_TRUE(play_until({&watcher}, [&] { return !watcher.vanished().empty(); }));
  EXPECT_EQ(watcher.vanished()[0], id);
  EXPECT_EQ(watcher.find(id), nullptr);
}

TEST_F(Sdk, ClosingLeavesAtOnce) {
  settings.rooms[0].grace_seconds = 2.0 * kPatienceSeconds;
  server.emplace(settings);
  address = to_string(server->grpc_address());
  Client watcher(address, {.spectate = true});
  {
    const Client guest(address);
    ASSERT_TRUE(play_until({&watcher}, [&] { return !watcher.entities().empty(); }));
  }
  EXPECT_TRUE(play_until({&watcher}, [&] { return watcher.entities().empty(); }));
}

TEST_F(Sdk, ReconnectsToARestartedServer) {
  Client client(address);
  client.send_input({.move = {0.0f, 1.0f}});
  settings.grpc = server->grpc_address();
  server.reset();
  EXPECT_EQ(refusal({}).reason, Client::Reason::kUnreachable);
  ASSERT_TRUE(play_until({&client}, [&] { return client.status().failures >= 2; }));
  EXPECT_EQ(client.status().state, Client::State::kReconnecting);
  EXPECT_EQ(client.status().reason, Client::Reason::kUnreachable);

  server.emplace(settings);
  ASSERT_TRUE(play_until({&client}, [&] { return client.status().state == Client::State::kPlaying; }));
  EXPECT_FALSE(client.status().resumed);
  EXPECT_THAT(std::vector(client.vanished().begin(), client.vanished().end()), testing::ElementsAre(1));
  EXPECT_THAT(std::vector(client.appeared().begin(), client.appeared().end()), testing::ElementsAre(1));
  EXPECT_TRUE(play_until({&client}, [&] { return client.player()->position.z > 0.5; }));
}

TEST_F(Sdk, PredictsAheadOfASimulatedLink) {
  Client watcher(address, {.spectate = true});
  Client client(address, {.predict = true, .wait = false, .simulated_link = {.round_trip = 1.0}});
  EXPECT_EQ(client.status().state, Client::State::kConnecting);
  client.send_input({.move = {0.0f, 1.0f}});
  // Its input takes half a second to reach the server, in which it walks 0.75 m.
  EXPECT_TRUE(play_until({&watcher, &client}, [&] {
    const Client::Entity* me = client.player();
    return me && watcher.find(me->id) && me->position.z > watcher.find(me->id)->position.z + 0.7;
  }));
}

TEST_F(Sdk, IsToldWhichBundleIsWrong) {
  const BundleHash hash = settings.rooms[0].characters[0]->bundle.hash;
  EXPECT_EQ(Client(address, {.bundles = {{"mannequin", hash}}}).character().bundle_hash, hash);
  const Client::Error error = refusal({.bundles = {{"mannequin", 0xabcdef}}});
  EXPECT_EQ(error.reason, Client::Reason::kMismatch);
  EXPECT_THAT(error.what(), testing::AllOf(HasSubstr("bundle"), HasSubstr("mannequin"), HasSubstr("abcdef")));
}

TEST_F(Sdk, IsToldWhichProtocolVersionIsWrong) {
  const std::unique_ptr<footfall_client, decltype(&footfall_destroy)> client(footfall_create(nullptr),
                                                                             footfall_destroy);
  footfall_update_at(client.get(), 0.0);
  ASSERT_EQ(footfall_next_request(client.get())->kind, FOOTFALL_REQUEST_OPEN);

  CallQueue queue;
  std::optional<Call> call;
  Call::Handlers handlers{.on_message = [](std::string_view) { ADD_FAILURE() << "it was welcomed"; }};
  handlers.on_writable = [&] {
    const void* bytes = nullptr;
    std::size_t size = 0;
    if (footfall_next_message(client.get(), &bytes, &size) != 1) return;
    // A field that comes again overrides: this is `join { protocol_version: 99 }`.
    call->write(std::string(static_cast<const char*>(bytes), size) + "\x0a\x02\x08\x63");
  };
  handlers.on_end = [&](const Status& status) {
    footfall_stream_ended(client.get(), static_cast<uint32_t>(status.code), status.message.c_str());
  };
  call.emplace(queue, address, "/footfall.v1.Game/Play", handlers);
  const double end = CallQueue::now() + kPatienceSeconds;
  while (footfall_get_status(client.get())->state != FOOTFALL_ENDED && CallQueue::now() < end) {
    queue.poll(0.01);
    footfall_update_at(client.get(), 0.0);
  }
  EXPECT_EQ(footfall_get_status(client.get())->reason, FOOTFALL_REASON_MISMATCH);
  EXPECT_THAT(footfall_get_status(client.get())->message,
              testing::AllOf(HasSubstr("protocol version 99"), HasSubstr("speaks version 1")));
}

TEST_F(Sdk, SaysWhyItCannotStart) {
  EXPECT_EQ(refusal({.room = "attic"}).reason, Client::Reason::kNotFound);
  EXPECT_THAT(refusal({.ca_file = "missing.pem"}).what(), HasSubstr("cannot open the CA file 'missing.pem'"));
  const TempFolder temp;
  EXPECT_THAT(refusal({.ca_file = temp.write("ca.pem", "hello")}).what(), HasSubstr("no PEM certificate"));
  for (const char* wrong :
       {"http://127.0.0.1:7470", "127.0.0.1", "[::1]", ":7470", "127.0.0.1:", "127.0.0.1:74700"}) {
    EXPECT_EQ(footfall_connect(wrong, nullptr), nullptr) << wrong;
    EXPECT_THAT(footfall_error(), HasSubstr("is not HOST:PORT"));
  }
}

}  // namespace
}  // namespace footfall
