tasks:
  - tabletop/mug_in_drawer
  - pick_place@so101
  - tabletop/nest_bowls@ur5e
  - bimanual/pass_banana
  - bimanual/lift_pot
  - dexterous/apple_in_bowl
  - humanoid/lift_basket
  - mobile/round_the_chair
  - deformable/fold_cloth
  - deformable/rope_around_peg
  - deformable/soft_ball_in_bowl
  - liquid/pour_into_bowl
per_row: 4
resolution: 360
seed: 0
out: null
