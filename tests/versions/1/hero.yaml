version: 1
name: Hero
joints:
  Base:
  Hips: { parent: Base, position: [0, 1, 0] }
  Shoulder: { parent: Hips, position: [-0.2, 0.5, 0] }
  Elbow: { parent: Shoulder, position: [0, -0.3, 0] }
  Hand: { parent: Elbow, position: [0, -0.2, 0.1], rotation: [10, 0, 0], scale: [1, 1, 1] }
clips:
  Idle: { length: 1, loop: true, rate: 4, joints: { Elbow: { rotation: [0, 0, 0] } } }
  Walk:
    length: 1
    loop: true
    rate: 4
    root: Base
    joints: { Base: { position: [[0, [0, 0, 0]], [1, [0, 0, 1.5]]] } }
    events: [{ name: Step, phase: 0.5, string: left, int: 1, float: 0.5 }]
  Run:
    length: 0.5
    loop: true
    rate: 4
    root: Base
    joints: { Base: { position: [[0, [0, 0, 0]], [0.5, [0, 0, 2]]] } }
  Swing:
    length: 0.5
    loop: false
    rate: 8
    joints: { Shoulder: { rotation: [[0, [0, 0, 0]], [0.5, [-90, 0, 0]]] } }
    curves: { Grip: [[0, 0], { time: 0.25, value: 1, step: true }, [0.5, 0]] }
    events: [{ name: Impact, time: 0.375 }]
curves: { Grip: 0 }
parameters: { Speed: float, Side: float, Attack: trigger, Hurt: trigger, Blocking: bool, Combo: { type: int, initial: 1 } }
any_state: [{ to: Flinch, when: Hurt, duration: 0.1, to_self: false }]
states:
  Move:
    blend: Speed
    children: { Idle: 0, Walk: 1, Run: 2 }
    transitions:
      - { to: Fight, when: Attack && Combo > 0, duration: 0.1, interruption: next }
      - { to: Cover, when: Blocking }
  Cover:
    blend: [Side, Speed]
    children: { Idle: [0, 0], Walk: [0, 1], Run: [1, 0] }
    tag: Shield
    write_defaults: false
    transitions: [{ to: Move, when: "!Blocking", duration: 0.2 }]
  Fight:
    states:
      Slash: { clip: Swing, behaviours: [Trail], transitions: [{ to: exit, exit_time: 1 }] }
    transitions: [{ to: Move }]
  Flinch: { clip: Idle, speed: 2, transitions: [{ to: Move, exit_time: 0.9 }] }
masks: { Arm: [Shoulder] }
layers:
  Sway: { mode: additive, weight: 0.5, mask: Arm, sync: Base, motions: { Flinch: Swing } }
overrides: { Hasty: { Walk: Run } }
ik:
  Reach: { joints: [Shoulder, Elbow, Hand], position: [-0.2, 1.4, 0.4], weight: Grip }
capsule: { height: 1.8, radius: 0.3 }
hitboxes:
  Body: { joint: Hips, to: Shoulder, radius: 0.3 }
weapons:
  Sword: { joint: Hand, to: [0, 0, 0.9], radius: 0.05, during: { event: Impact }, on_hit: { victim: Hurt } }
guards: { Shield: { block: 120 } }
attachments:
  Blade: { sockets: [Hips, Hand], events: { Impact: Hand } }
buttons: [run, attack, block, jump]
axes: [lean]
variables: { stamina: 1, pace: "vec(0, 0)" }
controls:
  - Speed: "length(move) * (held(run) ? 2 : 1)"
    Side: damp(Side, axis(lean), 0.1)
    Blocking: held(block)
  - { when: "pressed(attack, 0.1) && !state(Slash)", Attack: true, stamina: stamina - 0.1 }
  - { when: "length(move) > 0.1", face: move, rate: 720, pace: move * 2 }
  - { when: "pressed(jump) && grounded && obstacle_height(1) < 1", velocity.y: 4 }
