# Something for every command to act on, and no rule that would undo one.
model: mannequin
clips:
  Idle: { bake: [rotation, y, xz] }
  Walk: { events: [{ name: Step, phase: 0.5, string: left, int: 3, float: 0.25 }] }
  Run: Run
  Attack: { loop: false }
  Aim: Aim
parameters: { Swing: trigger, Lean: float, Dial: float, Forward: float }
any_state: [{ to: Attack, when: Swing, duration: 0.05 }]
states:
  Idle: { clip: Idle }
  Walk: { clip: Walk }
  Attack: { clip: Attack, tag: Busy }
layers:
  Arms: { mask: [LeftShoulder], states: { Aim: { clip: Aim } } }
overrides: { Hasty: { Walk: Run } }
ik:
  Reach: { limb: right_arm, weight: 0 }
buttons: [attack]
axes: [dial, a, b, c]
variables: { stamina: 1, drift: "vec(0, 0)", home: place() }
controls:
  - { when: pressed(attack) && stamina > 0, Swing: true }
  - { Dial: axis(dial), Forward: move.y }
