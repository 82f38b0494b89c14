# Cloth, rope and foam, each held by friction alone.
# `simgen design deformable` makes the task files in configs/task/deformable from these sentences.
format: simgen.suite/1
tasks:
  fold_cloth: fold the cloth in half
  rope_along_line: lay the rope along the line
  rope_around_peg: wrap the rope around the peg
  soft_ball_in_bowl: put the soft ball in the bowl
  towel_in_basket: put the towel in the basket
