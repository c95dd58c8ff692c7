# The Dynamic Parkour System's running and its vault. Paths start at the corpus's unity folder.
controller: mixamo-parkour/Assets/Dynamic Parkour System/Model/Animator Controller.controller
capsule: { radius: 0.32, height: 1.73 }

buttons: [jump, run]
variables:
  course: 0 # The yaw that it travels along.
  vaulting: false
  handhold: place()
  landing: place()

controls:
  # Released sends a walk to Idle and a run to Run_Stop.
  - Released: length(move) == 0
    Run: held(run) && length(move) > 0.5
  - Velocity: "Released ? decay(Velocity, 0.03) : Run ? 4.5 : damp(Velocity, 3 * length(move), 0.5)"
  - { onAir: air_time > 0.1, Land: grounded }

  # No transition leads to Vaulting. It runs with collision off, so the way must be clear to its end.
  - when: >-
      pressed(jump, 0.2) && grounded && !state(Vaulting) &&
      obstacle_height(1.5) > 0.5 && obstacle_height(1.5) < 1.3 && obstacle_depth(1.5) < 1 &&
      room_ahead(offset(obstacle(1.5), 0, 0.5, -0.1)) > obstacle_depth(1.5) + 2.5
    cross_fade: Vaulting
    handhold: offset(obstacle(1.5), -0.2, 0, obstacle_depth(1.5) / 2)
    landing: offset(obstacle(1.5), 0, -obstacle_height(1.5), obstacle_depth(1.5) + 1.2)
  - vaulting: state(Vaulting) && !entering(Walk)
  - root_motion: vaulting || (grounded && tag(Root))
    collision: "!vaulting"
    gravity: "!vaulting"
  - { match: handhold, during: Vaulting, joint: LeftHand, end: 0.35 }
  - { match: landing, during: Vaulting, start: 0.45, end: 0.7, weight.yaw: 1 }

  - when: "!vaulting && !Released"
    course: heading(move)
    face: smooth_damp_angle(yaw, course, 0.1)
  - when: "!vaulting && grounded && !tag(Root)"
    ground_velocity: direction(course) * Velocity
