#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <footfall/footfall.h>

#include "tests/support/simulated_room.h"

namespace footfall {

/// A game with a transport of its own: the C library, joined to a real room by a simulated link.
struct Host {
  explicit Host(SimulatedRoom& room, footfall_options options = {}) : sim(&room) {
    options.size = sizeof options;
    client.reset(footfall_create(&options));
  }

  [[nodiscard]] const footfall_status& status() const { return *footfall_get_status(client.get()); }

  void hold(footfall_input input) const {
    input.size = sizeof input;
    footfall_send_input(client.get(), &input);
  }

  /// One frame for each tick.
  void run(double seconds) {
    for (const double end = sim->now() + seconds - 1e-6; sim->now() < end;) {
      sim->run_ticks(1);
      play_frame();
    }
  }

  /// As a pulled cable: both ends find out, and neither hears more.
  void cut() {
    link->is_cut = true;
    link.reset();
    footfall_stream_ended(client.get(), FOOTFALL_REASON_UNREACHABLE, "the cable is out");
  }

  void play_frame() {
    for (std::string bytes; link && link->client_receive(bytes);) {
      footfall_receive(client.get(), bytes.data(), bytes.size(), sim->now());
    }
    if (link && link->closed) {
      footfall_stream_ended(client.get(), static_cast<uint32_t>(link->closed->code),
                            link->closed->message.c_str());
    }
    frame = footfall_update_at(client.get(), sim->now());
    for (const footfall_request* request; (request = footfall_next_request(client.get()))->kind != 0;) {
      carry_out(*request);
    }
    const void* bytes = nullptr;
    for (size_t size = 0; link && footfall_next_message(client.get(), &bytes, &size) == 1;) {
      link->client_send(sent.emplace_back(static_cast<const char*>(bytes), size));
    }
    if (on_frame) on_frame();
  }

  void carry_out(const footfall_request& request) {
    if (request.kind == FOOTFALL_REQUEST_OPEN) {
      opened_at.push_back(sim->now());
      if (!failure.ok()) {
        footfall_stream_ended(client.get(), static_cast<uint32_t>(failure.code), failure.message.c_str());
        return;
      }
      link = sim->connect({.round_trip = 0.1});
      sent.clear();
    } else if (request.kind == FOOTFALL_REQUEST_FETCH) {
      fetch_tokens.emplace_back(request.token);
      if (answers_fetches) answer(request.hash);
    } else if (link) {
      (request.kind == FOOTFALL_REQUEST_LEAVE ? link->client_left : link->is_cut) = true;
      link.reset();
    }
  }

  void answer(BundleHash hash) const {
    const Bundle& level = *sim->room().level_bundle();
    std::string bytes = hash == level.hash ? level.bytes : sim->room().settings().characters[0]->bundle.bytes;
    if (spoils_bundles) bytes.back() ^= 1;
    footfall_fetched(client.get(), hash, bytes.data(), bytes.size());
  }

  SimulatedRoom* sim;
  std::unique_ptr<footfall_client, decltype(&footfall_destroy)> client{nullptr, footfall_destroy};
  std::shared_ptr<SimulatedLink> link;
  const footfall_frame* frame = nullptr;
  std::function<void()> on_frame;

  Status failure;  ///< Unless it is ok, every stream ends with it.
  bool spoils_bundles = false;
  bool answers_fetches = true;

  std::vector<double> opened_at;
  std::vector<std::string> fetch_tokens;  ///< One for each fetch.
  std::vector<std::string> sent;          ///< On the last stream.
};

}  // namespace footfall
