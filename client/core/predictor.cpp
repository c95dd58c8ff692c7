#include "client/core/predictor.h"

#include <algorithm>
#include <cmath>

#include "shared/wire/button_queue.h"
#include "shared/wire/describe.h"
#include "shared/wire/interpolate.h"
#include "shared/wire/state_delta.h"

namespace footfall {
namespace {

/// A stall delays a press, and the events that follow from it, by up to about this long.
constexpr double kEventGraceSeconds = 0.4;

/// Steps are kept for this long after the server has had them, as it may go back to deepen its buffer.
constexpr double kKeptSeconds = 0.5;

std::uint64_t in_ticks(double seconds, int tick_rate) {
  return static_cast<std::uint64_t>(std::ceil(seconds * tick_rate));
}

}  // namespace

Predictor::Predictor(const Archetype& archetype, const Schema& schema, const Level& level, EntityId id,
                     int tick_rate, const Verdict& first)
    : archetype_(archetype),
      schema_(schema),
      level_(level),
      id_(id),
      tick_seconds_(1.0 / tick_rate),
      kept_ticks_(in_ticks(kKeptSeconds, tick_rate)),
      most_steps_(in_ticks(kSilenceLimitSeconds, tick_rate)),
      state_(first.state.value()),
      steps_{{.hash = first.hash, .position = state_.root().position}},
      tick_of_zero_(first.tick),
      ledger_(in_ticks(kEventGraceSeconds, tick_rate)),
      ahead_state_(state_) {
  restore(state_);
  drawn_ = exact_ = view_;
  easing_.snap_to(view_.posture);
}

void Predictor::advance(const Frame& frame, std::vector<GameEvent>& events,
                        std::vector<Correction>& corrections) {
  // The last frame guessed at the input for the tick in progress. See it again with what is known now.
  look_ahead(frame.ended.empty() ? frame.next : frame.ended.front(), fraction_, drawn_);
  easing_.absorb_input(exact_.posture, drawn_.posture);

  // Ticks of this frame: those spent ending the last frame's tick, and those in the one now in progress.
  const double ending = frame.ended.empty() ? 0.0 : 1.0 - fraction_;
  const double in_progress = frame.ended.empty() ? frame.fraction - fraction_ : frame.fraction;
  const glm::dvec3 moved_by_new_input = (drawn_.displacement - exact_.displacement) * ending;

  for (const Command& command : frame.ended) {
    steps_.push_back({command});
    predict(newest(), command);
  }
  fraction_ = frame.fraction;
  look_ahead(frame.next, fraction_, exact_);
  easing_.play_on(schema_, drawn_.posture.recipe, exact_.posture.recipe);

  bool replayed = false;
  for (const Verdict& verdict : verdicts_) replayed |= corrections.emplace_back(answer(verdict)).replayed;
  verdicts_.clear();
  if (replayed) {
    std::swap(drawn_, exact_);
    look_ahead(frame.next, fraction_, exact_);
    // What this frame began to predict may be wrong too, such as a leap that is now refused, and nobody has
    // seen it yet. So the last frame's tick ends as it was shown, and the new one moves as corrected.
    drawn_.posture.root.position +=
        (exact_.displacement - drawn_.displacement) * in_progress - moved_by_new_input;
    easing_.absorb_correction(drawn_.posture, exact_.posture);
  }

  drawn_ = exact_;
  easing_.apply(schema_, frame.seconds, drawn_.posture);
  ledger_.take_news(events);
}

std::uint32_t Predictor::hash_after(std::uint64_t sequence) const {
  return keeps(sequence) ? steps_[sequence - first_kept_].hash : 0;
}

void Predictor::run(const Command& command, EntityState& state) {
  Surroundings surroundings(level_);
  surroundings.target = command.target;
  step(archetype_, state, command.input, surroundings, tick_seconds_, output_);
}

void Predictor::predict(std::uint64_t sequence, const Command& command) {
  run(command, state_);
  describe(archetype_, state_, output_, view_);
  step_for(sequence).hash = short_hash(state_);
  step_for(sequence).position = state_.root().position;
  for (const AnimatorEvent& event : output_.animator.events) {
    ledger_.predict({{tick_of_zero_ + sequence, id_, event}, 0, &schema_, true}, sequence);
  }
}

Correction Predictor::answer(const Verdict& verdict) {
  for (const GameEvent& event : verdict.events) ledger_.confirm(event);
  tick_of_zero_ = verdict.tick - verdict.slot;

  // After a long pause, the server has stood in for inputs that this client has yet to make.
  const std::uint64_t slot = std::clamp(verdict.slot, first_kept_, newest());
  Correction correction{verdict.tick, id_};
  if (verdict.state && verdict.hash != step_for(slot).hash) {
    correction.metres = glm::distance(step_for(slot).position, verdict.state->root().position);
    correction.replayed = true;
    replay(verdict, slot);
  }
  ledger_.settle(slot);
  const std::uint64_t heard = std::min(verdict.applied, slot);
  for (; first_kept_ + kept_ticks_ < heard || steps_.size() > most_steps_; ++first_kept_) steps_.pop_front();
  return correction;
}

void Predictor::replay(const Verdict& verdict, std::uint64_t slot) {
  restore(verdict.state.value());
  step_for(slot).hash = verdict.hash;
  step_for(slot).position = state_.root().position;
  ledger_.abandon();

  // The presses in inputs that the server is still waiting for will be played when they get there.
  const std::uint64_t applied = std::clamp(verdict.applied, first_kept_, slot);
  ButtonQueue buttons(step_for(applied).command.input.buttons);
  for (std::uint64_t sequence = applied + 1; sequence <= newest(); ++sequence) {
    Command command = step_for(sequence).command;
    buttons.push(command.input.buttons);
    if (sequence <= slot) continue;
    command.input.buttons = buttons.take();
    predict(sequence, command);
  }
}

void Predictor::restore(const EntityState& state) {
  state_ = state;
  archetype_.animator().current_recipe(state_.animator(), state_.root(), output_.animator);
  describe(archetype_, state_, output_, view_);
}

/// Drawing between the last two ticks would cost a tick of delay, so it runs the next on a copy.
void Predictor::look_ahead(const Command& next, double fraction, EntityView& view) {
  ahead_state_ = state_;
  run(next, ahead_state_);
  describe(archetype_, ahead_state_, output_, ahead_view_);
  interpolate(schema_, view_, ahead_view_, fraction, view);
}

}  // namespace footfall
