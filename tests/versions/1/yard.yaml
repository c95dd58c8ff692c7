version: 1
gravity: 10
boxes:
  - { position: [0, -0.5, 0], size: [100, 1, 100] }
  - { position: [0, 1, 5.3], size: [10, 2, 0.6] }
capsules:
  - { from: [8, 0, 0], to: [8, 2, 0], radius: 0.5 }
spawns:
  - { position: [0, 0, 0] }
  - { position: [2, 0, 0], yaw: 90 }
