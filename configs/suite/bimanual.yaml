# Tasks for two arms.
format: simgen.suite/1
robot: aloha
tasks:
  lift_pot: lift the pot with both hands
  lift_tray: lift the tray with both hands
  pass_banana: pass the banana from the left hand to the right hand
  pass_and_pack: pass the packet to the left hand and put it in the basket
  one_each: put the can in the basket with the left hand, then put the apple in the basket with the right hand
