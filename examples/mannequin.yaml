# The built-in character. Copy this file, and point `model` and `clips` at your own FBX, glTF or BVH files.
# The keys are in docs/character-file.md, and the rules in docs/controls.md.
#
# The stick moves it relative to `look`. Hold `run`, `crouch` or `aim`; press `jump` or `attack`, or
# `shoot` while aiming. Locked on to a target, it faces that and strafes. What a shot hits is for the game to
# say, on the Shot event; it sets Hurt to make the victim flinch.

model: mannequin

clips:
  # Each is the model's take of that name. For a file of your own, add `file: walk.fbx`.
  Idle: { bake: [rotation, y, xz] } # It sways, but its root stays put, so standing sends no movement.
  Stand: Stand
  Duck: { loop: false, bake: [rotation, y, xz] }
  CrouchIdle: { bake: [rotation, y, xz] }
  Crouch: Crouch
  TurnLeft60: &turn { loop: false, bake: [y, xz] }
  TurnLeft180: *turn
  TurnRight60: *turn
  TurnRight180: *turn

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
  WalkFarLeft: *gait
  WalkFarRight: *gait
  WalkBackFarLeft: *gait
  WalkBackFarRight: *gait
  WalkBackLeft: *gait
  WalkBackRight: *gait
  WalkBack: *gait
  Run: *gait
  RunForwardLeft: *gait
  RunForwardRight: *gait
  RunLeft: *gait
  RunRight: *gait
  RunFarLeft: *gait
  RunFarRight: *gait
  RunBackFarLeft: *gait
  RunBackFarRight: *gait
  RunBackLeft: *gait
  RunBackRight: *gait
  RunBack: *gait
  Sneak: *gait
  SneakForwardLeft: *gait
  SneakForwardRight: *gait
  SneakLeft: *gait
  SneakRight: *gait
  SneakBackLeft: *gait
  SneakBackRight: *gait
  SneakBack: *gait

  TakeOff: { loop: false, bake: [rotation, y, xz] }
  Jump: Jump
  JumpForward: JumpForward
  JumpLeft: JumpLeft
  JumpRight: JumpRight
  JumpBack: JumpBack
  FreeFall: FreeFall
  Land: { loop: false, bake: [rotation, y, xz] }
  Attack: { loop: false, events: [{ name: Hit, time: 0.6 }] }
  Flinch: { loop: false, bake: [rotation, y, xz] }

  # The Grip curve is the weight of the left hand's IK.
  Draw: { events: [{ name: Drawn, time: 0.35 }], curves: { Grip: [[0.75, 0], [0.9, 1]] } }
  Aim: { curves: { Grip: 1 } }
  AimCrouched: { curves: { Grip: 1 } }
  Holster: { events: [{ name: Holstered, time: 0.55 }], curves: { Grip: [[0, 1], [0.15, 0]] } }
  Fire: &fire { loop: false, events: [{ name: Shot, time: 0 }], curves: { Grip: 1 } }
  FireCrouched: *fire

parameters:
  MoveX: float # Metres a second to the right,
  MoveY: float # and forward.
  Backward: float # 1 when the legs step backward.
  TurnAngle: float # Degrees to the right, of a turn on the spot.
  Moving: bool
  Crouching: bool
  Grounded: { type: bool, initial: true }
  Rising: bool
  Falling: bool # Off a ledge, or further than a jump.
  Aiming: bool
  Turn: trigger
  Jump: trigger
  Attack: trigger
  Shoot: trigger
  Hurt: trigger

any_state:
  - { to: Attack, when: Attack, duration: 0.12 }
  - { to: Air, when: Jump, duration: 0.1 }
  - { to: FreeFall, when: Falling, duration: 0.25, to_self: false, interruption: next }
  - { to: Flinch, when: Hurt, duration: 0.06 }

states:
  Ground:
    entry: [{ to: Crouch, when: Crouching }, { to: Move, when: Moving }]
    states:
      Idle:
        clip: Idle
        transitions:
          - { to: Duck, when: Crouching, duration: 0.05 }
          - &set_off { to: Move, when: Moving, duration: 0.12, offset: 0.25 }
          - { to: Turn, when: Turn, duration: 0.06 }
      Turn:
        blend: TurnAngle
        children: { TurnLeft180: -180, TurnLeft60: -60, TurnRight60: 60, TurnRight180: 180 }
        transitions:
          - &duck { to: Crouch, when: Crouching, duration: 0.22 }
          - *set_off
          - &settle { to: Idle, exit_time: 1, duration: 0.06 }
      Move:
        # The middle is Stand, which lasts as long as a walk: the long Idle would slow every blend with it.
        blend: [MoveX, MoveY]
        compute: velocity # Each child sits at its own clip's velocity.
        children: [Stand,
          Walk, WalkForwardLeft, WalkForwardRight, WalkLeft, WalkRight, WalkBackLeft, WalkBackRight, WalkBack,
          Run, RunForwardLeft, RunForwardRight, RunLeft, RunRight, RunBackLeft, RunBackRight, RunBack,
          # Steps forward and backward turn the hips opposite ways, and a mix of them would tangle the legs.
          # So where they meet, at 112.5 degrees, a child is the one or the other.
          { blend: Backward, children: [WalkFarLeft, WalkBackFarLeft], at: [-1.386, -0.574] },
          { blend: Backward, children: [WalkFarRight, WalkBackFarRight], at: [1.386, -0.574] },
          { blend: Backward, children: [RunFarLeft, RunBackFarLeft], at: [-3.88, -1.607] },
          { blend: Backward, children: [RunFarRight, RunBackFarRight], at: [3.88, -1.607] }]
        transitions: [*duck, { to: Idle, when: "!Moving", duration: 0.2, interruption: next }]
      Crouch:
        entry: [{ to: Sneak, when: Moving }]
        states:
          CrouchIdle:
            clip: CrouchIdle
            transitions:
              - { to: GetUp, when: "!Crouching", duration: 0.05 }
              - &creep { to: Sneak, when: Moving, duration: 0.15, offset: 0.25 }
          Sneak:
            blend: [MoveX, MoveY]
            compute: velocity
            children: [Crouch, Sneak, SneakForwardLeft, SneakForwardRight, SneakLeft, SneakRight,
              SneakBackLeft, SneakBackRight, SneakBack]
            transitions:
              - &get_up { to: Ground, when: "!Crouching", duration: 0.25 }
              - { to: CrouchIdle, when: "!Moving", duration: 0.2, interruption: next }
          Duck: { clip: Duck, transitions: [*get_up, *creep, { to: CrouchIdle, exit_time: 1 }] }
          GetUp: { clip: Duck, speed: -1, transitions: [*duck, *set_off, *settle] }
      Land:
        clip: Land
        transitions:
          - *duck
          - { to: Move, when: Moving, duration: 0.2, offset: 0.25 }
          - { to: Idle, exit_time: 0.8, duration: 0.15, interruption: next }
      Attack:
        clip: Attack
        tag: Busy
        transitions:
          - { to: Move, when: Moving, exit_time: 0.68, duration: 0.2, offset: 0.6 } # It runs out of the lunge.
          - { to: Ground, exit_time: 0.9, duration: 0.15 }
      Flinch:
        clip: Flinch
        transitions:
          - *duck
          - { to: Move, when: Moving, exit_time: 0.4, duration: 0.2, offset: 0.25 }
          - { to: Ground, exit_time: 0.85, duration: 0.15 }

  Air:
    entry: [{ to: Rise, when: Moving }] # Only a standing jump has time to crouch first.
    states:
      TakeOff:
        clip: TakeOff
        tag: Busy
        transitions: [{ to: Rise, exit_time: 0.8, duration: 0.05 }]
      Rise: &leap
        # The clips carry the character along; the motor adds the height.
        blend: [MoveX, MoveY]
        type: simple_directional
        compute: velocity
        children: [Jump, JumpForward, JumpLeft, JumpRight, JumpBack]
        tag: Leap
        transitions: [{ to: Fall, when: "!Rising", duration: 0.1 }]
      Fall:
        <<: *leap
        cycle_offset: 0.5 # The top of the jump.
        transitions: &touch_down
          - { to: Ground, when: Grounded && Moving, duration: 0.12 }
          - { to: Land, when: Grounded, duration: 0.05 }
      FreeFall: # In place: the motor keeps the momentum.
        clip: FreeFall
        transitions: *touch_down

layers:
  UpperBody:
    mask: [LeftShoulder, RightShoulder]
    states:
      Unarmed: # No clip, so the arms swing with the gait.
        transitions: [{ to: Draw, when: Aiming, duration: 0.15 }]
      Draw:
        clip: Draw
        transitions: [{ to: Aim, exit_time: 1 }]
      Aim:
        clip: Aim
        tag: Armed
        transitions:
          - { to: Fire, when: Shoot, duration: 0.03 }
          - { to: Holster, when: "!Aiming", duration: 0.05 }
          - { to: AimCrouched, when: Crouching, duration: 0.22 }
      AimCrouched:
        clip: AimCrouched
        tag: Armed
        transitions:
          - { to: FireCrouched, when: Shoot, duration: 0.03 }
          - { to: Holster, when: "!Aiming", duration: 0.2 }
          - { to: Aim, when: "!Crouching", duration: 0.25 }
      Holster:
        clip: Holster
        transitions: [{ to: Unarmed, exit_time: 0.8, duration: 0.18 }]
      Fire:
        clip: Fire
        transitions: [{ to: Aim, exit_time: 1 }]
      FireCrouched:
        clip: FireCrouched
        transitions: [{ to: AimCrouched, exit_time: 1 }]

attachments:
  Rifle: { sockets: [BackSocket, HandSocket], events: { Drawn: HandSocket, Holstered: BackSocket } }

ik:
  ForeGrip: { limb: left_arm, space: HandSocket, position: [0.02, -0.03, 0.2], weight: Grip }

foot_ik: true

capsule: { height: 1.8, radius: 0.3 }

hitboxes: humanoid

weapons:
  Fist:
    joint: RightHand
    to: [-0.1, 0, 0]
    radius: 0.07
    during: { event: Hit, before: 0.12, after: 0.08 }

buttons: [run, aim, jump, attack, crouch, shoot]

variables:
  ready: false # It may jump, attack or crouch.
  top_speed: 0
  pace: vec(0, 0) # Metres a second, relative to the way that the character faces.
  backward: false
  stray: 0 # Degrees from its facing to the camera's, to the right.
  panned: false # The camera made it so, and not a spawn or a teleport.
  last_look: 0

controls:
  - ready: grounded && !tag(Busy) && !tag(Leap)

  # It stays down until there is room to stand.
  - { when: held(crouch) && ready, Crouching: true }
  - { when: Crouching && !held(crouch) && headroom >= 1.8 * scale, Crouching: false }
  - capsule_height: "Crouching ? 1.3 : 1.8"

  # Only feet on the ground can change its pace or its facing. Locked on, it backs away more slowly.
  - top_speed: "Crouching ? 0.9 : held(run) ? 4.2 : 1.5"
  - { when: has_target, top_speed: "top_speed * (1 + 0.3 * min(normalise(local_move).y, 0))" }
  - { when: grounded && !Grounded && length(move) <= 0.05, pace: "vec(0, 0)" } # It sticks the landing.
  - { when: grounded, pace: "move_towards(pace, local_move * top_speed, 10)" }
  - { MoveX: pace.x, MoveY: pace.y, Moving: length(pace) > 0.05, Aiming: held(aim) }
  - backward: "abs(angle(pace)) > (backward ? 111.5 : 113.5)"
  - Backward: "move_towards(Backward, backward ? 1 : 0, 6)"
  - when: (length(move) > 0.05 || Aiming || has_target) && grounded && !tag(Busy)
    face: "has_target ? heading(target) : look"
    rate: 540
    root_rotation: false

  # Standing, it lets the camera stray by 60 degrees, and then steps all the way round.
  - stray: wrap_angle(yaw - look)
  - { panned: (panned || look != last_look) && abs(stray) > 60 && !has_target, last_look: look }
  - Turn: panned && state(Idle) && !state(Turn) && !Aiming # Written on every tick, a trigger lasts for one.
  - { when: Turn, TurnAngle: stray }

  # The jump leaves the ground when Rise starts, which is after any crouch.
  - { when: state(Rise) && timer(state(Rise)) == 0, velocity.y: 4 }
  - { Grounded: grounded, Rising: velocity.y > 0, Falling: "air_time > (tag(Leap) ? 0.95 : 0.1)" }
  # A press counts for 0.15 s, and is forgotten if it cannot act by then.
  - Jump: pressed(jump, 0.15) && ready && !Crouching
    Attack: pressed(attack, 0.15) && ready && !Crouching
  # Held, it fires each time that the rifle has settled.
  - Shoot: (pressed(shoot, 0.15) || held(shoot)) && Aiming && tag(Armed) && !in_transition(UpperBody)
  # Only a blow that finds it upright and free makes it flinch.
  - { when: Hurt && (!ready || Crouching), Hurt: false }

  # A transition starts with no weight, but a cross-fade has some at once: it sets off in the tick of the input.
  - when: Moving && state(Idle) && !in_transition() && !Crouching && !Jump && !Attack
    cross_fade: Move
    duration: 0.12
    offset: 0.25
