# Tasks for a hand, which holds each thing between its thumb and several fingers.
format: simgen.suite/1
robot: dexterous
tasks:
  lift_ball: lift the ball
  apple_in_bowl: put the apple in the bowl
  stack_boxes: stack the red box on the blue box
  bottle_on_tray: put the bottle on the tray
  pack_fruit: put the orange, the pear and the banana in the basket
