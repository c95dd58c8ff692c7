#include "client/load/swarm.h"

#include <algorithm>

#include "shared/asset/error.h"
#include "shared/motion/step.h"

namespace footfall {

Swarm::Swarm(const SwarmSettings& settings) : tick_rate_(kDefaultTickRate) {
  if (settings.players == 0 || settings.players_per_stream == 0) throw Error("a swarm needs players");
  report_.players = settings.players;
  const Endpoint server =
      settings.tls ? Endpoint::with_tls(settings.server, settings.ca_file) : Endpoint(settings.server);
  Random seeds(settings.seed);
  for (std::size_t first = 0; first < settings.players; first += settings.players_per_stream) {
    const std::size_t count = std::min(settings.players_per_stream, settings.players - first);
    JoinOptions options{.room = settings.room,
                        .characters = std::vector(count, settings.character),
                        .pose = settings.pose,
                        .encoding = settings.encoding,
                        .view = settings.players_per_stream > 1 ? View::kOwn : View::kNearby,
                        .history_seconds = 0.0,  // Bots draw nothing.
                        .predict = settings.predict};
    if (settings.token_for) options.token = settings.token_for(streams_.size());
    streams_.push_back(std::make_unique<BotStream>(network_, server, std::move(options), settings.link,
                                                   seeds.next(), report_));
  }
}

void Swarm::run(double seconds) {
  const double end = Network::now() + seconds;
  for (double now = Network::now(); now < end; now = Network::now()) {
    network_.poll(std::min(next_frame_, end) - now);
    now = Network::now();
    next_frame_ = std::max(next_frame_, now - 1.0 / tick_rate_);  // A stall is not made up for.
    for (; next_frame_ <= now; next_frame_ += 1.0 / (tick_rate_ * static_cast<double>(streams_.size()))) {
      BotStream& stream = *streams_[next_stream_];
      next_stream_ = (next_stream_ + 1) % streams_.size();
      stream.play();
      if (stream.tick_rate() > 0) tick_rate_ = stream.tick_rate();
    }
  }
}

bool Swarm::settled() const {
  return std::ranges::all_of(streams_, [](const auto& stream) { return stream->settled(); });
}

bool Swarm::over() const {
  return std::ranges::all_of(streams_, [](const auto& stream) { return stream->over(); });
}

LoadReport Swarm::report() const {
  LoadReport report = report_;
  for (const auto& stream : streams_) report.snapshots_expected += stream->snapshots_expected(Network::now());
  return report;
}

}  // namespace footfall
