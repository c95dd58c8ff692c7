# The arena's one character. It walks, punches and flinches by itself; the game only says what a hit costs.
# The stick moves it relative to `look`. Press `attack` or `shoot`.

model: mannequin

clips:
  Stand: Stand
  Walk: Walk
  Run: Run
  Punch: { take: Attack, loop: false, events: [{ name: Impact, time: 0.6 }] }
  Flinch: { loop: false, bake: [rotation, y, xz] }
  Collapse: # It topples onto its back, and lies there.
    take: Idle
    frames: [0, 45]
    loop: false
    root: none
    events: [{ name: CountedOut, phase: 1 }]
    joints:
      Hips:
        rotation: [[0, [0, 0, 0]], [0.3, [-25, 0, 0]], [0.6, [-90, 0, 0]]]
        position: [[0, [0, 0.95, 0]], [0.3, [0, 0.87, -0.4]], [0.6, [0, 0.12, -0.9]]]

parameters:
  Health: { type: int, initial: 100 } # A parameter, so every client is sent it.
  Speed: float # Metres a second.
  Attack: trigger
  Hurt: trigger

any_state:
  - { to: Dead, when: Health < 1, duration: 0.1, to_self: false }
  - { to: Flinch, when: Hurt && Health > 0, duration: 0.05 }

states:
  Move:
    blend: Speed
    children: { Stand: 0, Walk: 1.5, Run: 4.2 }
    transitions: [{ to: Punch, when: Attack, duration: 0.12 }]
  Punch: { clip: Punch, tag: Busy, transitions: [{ to: Move, exit_time: 0.9, duration: 0.15 }] }
  Flinch: { clip: Flinch, tag: Busy, transitions: [{ to: Move, exit_time: 0.8, duration: 0.15 }] }
  Dead: { clip: Collapse, tag: Down }

weapons:
  Fist:
    joint: RightHand
    to: [-0.1, 0, 0]
    radius: 0.07
    during: { event: Impact, before: 0.12, after: 0.08 }

guards:
  Down: invulnerable

buttons: [attack, shoot]

controls:
  - Speed: damp(Speed, length(move) * 4.2, 0.15)
  - Attack: pressed(attack, 0.15) && !tag(Busy)
  - when: (length(move) > 0.05 || has_target) && !tag(Busy) && !tag(Down)
    face: "length(move) > 0.05 ? heading(move) : heading(target)"
    rate: 540
