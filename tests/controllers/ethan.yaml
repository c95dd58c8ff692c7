# Ethan, of Unity's Standard Assets. Paths start at the corpus's unity folder.
controller: standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter/Animator/ThirdPersonAnimatorController.controller
model: standard-assets/Assets/Standard Assets/Characters/ThirdPersonCharacter/Models/Ethan.fbx
capsule: { height: 1.6 }

buttons: [jump, crouch, walk]
variables:
  stick: vec(0, 0) # Relative to the way that he faces.
  bend: 0 # Radians to the right.

controls:
  - stick: "local_move * (held(walk) ? 0.5 : 1)"
    bend: radians(angle(stick))
  - Forward: damp(Forward, stick.y, 0.1)
    Turn: damp(Turn, bend, 0.1)
  # The clips turn him too slowly, so this adds to their rotation.
  - turn: bend * lerp(180, 360, max(0, stick.y))

  - Crouch: (grounded && held(crouch)) || headroom < 1.6 * scale
    capsule_height: "Crouch ? 0.8 : 1.6"
  - { when: pressed(jump) && grounded && state(Grounded) && !Crouch, velocity.y: 6 }
  - { OnGround: grounded, root_motion: grounded, gravity: 2 }

  # On the ground Jump keeps its last value, and the controller reads that as how hard he landed.
  - { when: "!grounded", Jump: velocity.y }
  # In the air JumpLeg keeps its last value: the leg that was behind at take-off. His legs pass at 0.3 and 0.8.
  - when: grounded
    JumpLeg: "(layer_time() + 0.2) % 1 < 0.5 ? stick.y : -stick.y"
