# The built-in character. Copy this file, and point `model` and `clips` at your own FBX, glTF or BVH files.
# The keys are in docs/character-file.md, and the rules in docs/controls.md.
#
# The stick moves it relative to `look`. Hold `run` or `aim`; press `jump` or `attack`.

model: mannequin

clips:
  # Each is the model's take of that name. For a file of your own, add `file: walk.fbx`.
  Idle: { bake: [rotation, y, xz] } # It sways, but its root stays put, so standing sends no movement.
  Stand: Stand

  # Gaits blend in step, so in all of them the left foot lands at phase 0 and the right at 0.5.
  # Every clip in a blend fires its events, each with its weight: sound the heaviest.
  Walk: &gait
    events:
      - { name: Footstep, phase: 0, string: left }
      - { name: Footstep, phase: 0.5, string: right }
  WalkForwardLeft: *gait
  WalkForwardRight: *gait
  WalkLeft: *gait
  WalkRight: *gait
  WalkBackLeft: *gait
  WalkBackRight: *gait
  WalkBack: *gait
  Run: *gait
  RunForwardLeft: *gait
  RunForwardRight: *gait
  RunLeft: *gait
  RunRight: *gait
  RunBackLeft: *gait
  RunBackRight: *gait
  RunBack: *gait

  TakeOff: { loop: false, bake: [rotation, y, xz] }
  Jump: Jump
  JumpForward: JumpForward
  JumpLeft: JumpLeft
  JumpRight: JumpRight
  JumpBack: JumpBack
  Land: { loop: false, bake: [rotation, y, xz] }
  Attack: { loop: false, events: [{ name: Hit, time: 0.6 }] }

  # The Grip curve is the weight of the left hand's IK.
  Draw: { events: [{ name: Drawn, time: 0.35 }], curves: { Grip: [[0.75, 0], [0.9, 1]] } }
  Aim: { curves: { Grip: 1 } }
  Holster: { events: [{ name: Holstered, time: 0.55 }], curves: { Grip: [[0, 1], [0.15, 0]] } }

parameters:
  MoveX: float # Metres a second to the right,
  MoveY: float # and forward.
  Moving: bool
  Grounded: { type: bool, initial: true }
  Rising: bool
  Aiming: bool
  Jump: trigger
  Attack: trigger

any_state:
  - { to: Attack, when: Attack, duration: 0.12 }
  - { to: Air, when: Jump, duration: 0.1 }
  - { to: Fall, when: "!Grounded && !Rising", duration: 0.1, to_self: false }

states:
  Ground:
    entry: [{ to: Move, when: Moving }]
    states:
      Idle:
        clip: Idle
        transitions: [{ to: Move, when: Moving, duration: 0.12, offset: 0.25 }]
      Move:
        # The middle is Stand, which lasts as long as a walk: the long Idle would slow every blend with it.
        blend: [MoveX, MoveY]
        compute: velocity # Each child sits at its own clip's velocity.
        children: [Stand,
          Walk, WalkForwardLeft, WalkForwardRight, WalkLeft, WalkRight, WalkBackLeft, WalkBackRight, WalkBack,
          Run, RunForwardLeft, RunForwardRight, RunLeft, RunRight, RunBackLeft, RunBackRight, RunBack]
        transitions: [{ to: Idle, when: "!Moving", duration: 0.2, interruption: next }]
      Land:
        clip: Land
        transitions:
          - { to: Move, when: Moving, duration: 0.2, offset: 0.25 }
          - { to: Idle, exit_time: 0.8, duration: 0.15, interruption: next }
      Attack:
        clip: Attack
        tag: Busy
        transitions: [{ to: Ground, exit_time: 0.9, duration: 0.15 }]

  Air:
    entry: [{ to: Rise, when: Moving }] # Only a standing jump has time to crouch first.
    states:
      TakeOff:
        clip: TakeOff
        tag: Busy
        transitions: [{ to: Rise, exit_time: 0.8, duration: 0.05 }]
      Rise: &flight
        # The clips carry the character along; the motor adds the height.
        blend: [MoveX, MoveY]
        type: simple_directional
        compute: velocity
        children: [Jump, JumpForward, JumpLeft, JumpRight, JumpBack]
      Fall:
        <<: *flight
        cycle_offset: 0.5 # The top of the jump.
        transitions:
          - { to: Move, when: Grounded && Moving, duration: 0.12 }
          - { to: Land, when: Grounded, duration: 0.03 }

layers:
  UpperBody:
    mask: [LeftShoulder, RightShoulder, Weapon]
    states:
      Unarmed: # No clip, so the arms swing with the gait.
        transitions: [{ to: Draw, when: Aiming, duration: 0.15 }]
      Draw:
        clip: Draw
        transitions: [{ to: Aim, exit_time: 1 }]
      Aim:
        clip: Aim
        transitions: [{ to: Holster, when: "!Aiming", duration: 0.05 }]
      Holster:
        clip: Holster
        transitions: [{ to: Unarmed, exit_time: 0.8, duration: 0.18 }]

ik:
  ForeGrip: { limb: left_arm, space: Weapon, position: [0.02, -0.03, 0.2], weight: Grip }

variables:
  pace: vec(0, 0) # Metres a second, relative to the way that the character faces.
  ready: false

controls:
  - pace: "move_towards(pace, local_move * (held(run) ? 4.2 : 1.5), 10)"
  - { MoveX: pace.x, MoveY: pace.y, Moving: length(pace) > 0.05, Aiming: held(aim) }
  - { when: "(length(move) > 0.05 || Aiming) && !tag(Busy)", face: look, rate: 540 }
  # The jump leaves the ground when Rise starts, which is after any crouch.
  - { when: "grounded && state(Rise) && !state(Fall)", velocity.y: 4 }
  - { Grounded: grounded, Rising: velocity.y > 0 }
  # A trigger written on every tick lasts for one, so a press that cannot act now never acts.
  - ready: grounded && !Rising && !tag(Busy)
  - { Jump: pressed(jump) && ready, Attack: pressed(attack) && ready }
