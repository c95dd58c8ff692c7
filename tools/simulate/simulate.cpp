#include "tools/simulate/simulate.h"

#include <ostream>
#include <utility>

#include <fmt/core.h>

#include "shared/asset/error.h"
#include "tools/simulate/script.h"
#include "tools/simulate/trace.h"

namespace footfall {

void simulate(std::shared_ptr<const Character> character, const SimulateOptions& options, std::ostream& out) {
  using namespace simulation;
  const bool is_rate_valid = options.rate >= kMinTickRate && options.rate <= kMaxTickRate;
  if (!is_rate_valid)
    throw Error(fmt::format("the rate must be from {} to {} Hz", kMinTickRate, kMaxTickRate));

  const Archetype archetype(std::move(character));
  const Script script = read_script(options.script, options.script_name, archetype);
  const Root spawn = options.level.spawns().empty() ? Root{} : options.level.spawns().front();
  const double seconds = 1.0 / options.rate;
  Session session{.animator = archetype.animator(),
                  .state = {archetype, spawn},
                  .warn = options.warn,
                  .surroundings = options.level};
  Tracer tracer(archetype, options.level, options.joints);
  StepOutput output;

  auto due = script.begin();
  for (std::int64_t tick = 1; tick <= options.ticks && out; ++tick) {
    for (; due != script.end() && due->first <= tick; ++due) due->second(session);
    for (const auto& [parameter, damping] : session.damped) {
      session.animator.damp_parameter(session.state.animator(), parameter, damping.target, damping.seconds,
                                      seconds);
    }
    step(archetype, session.state, session.input, session.surroundings, seconds, output);
    out << tracer.line(tick, session.state, output) << '\n';
  }
  if (!out.flush()) throw Error("the trace could not be written");
  if (due != script.end()) {
    options.warn(fmt::format("{}: the run ended before tick {}, so the script did not finish",
                             options.script_name, due->first));
  }
}

}  // namespace footfall
