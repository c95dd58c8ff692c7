# The third-person character of Unity's Starter Assets. Paths start at the corpus's unity folder.
controller: starter-assets/Assets/StarterAssets/ThirdPersonController/Character/Animations/StarterAssetsThirdPerson.controller
model: starter-assets/Assets/StarterAssets/ThirdPersonController/Character/Models/Armature.fbx
capsule: { radius: 0.28 }
root_motion: off

buttons: [jump, sprint]
variables:
  course: 0 # The yaw that it travels along, which its facing catches up with.

controls:
  # The clips play in place, so the rules move it.
  - Speed: "damp(Speed, length(move) == 0 ? 0 : held(sprint) ? 5.335 : 2, 0.1)"
    MotionSpeed: 1
  - when: length(move) > 0
    course: heading(move)
    face: smooth_damp_angle(yaw, course, 0.12)
  - ground_velocity: direction(course) * Speed

  # Jump stays set until it lands. It rises 1.2 m under a gravity of 15 m/s², and rests between jumps.
  - { when: grounded, Jump: false }
  - when: pressed(jump, 0.5) && timer(grounded) >= 0.5
    Jump: true
    velocity.y: sqrt(2 * 15 * 1.2)
  - gravity: 15 / 9.81
  # The delay keeps a step down from looking like a fall.
  - { Grounded: grounded, FreeFall: air_time > 0.15 }
