# Pouring and carrying. These need the fluids extra.
# `simgen design liquid` makes the task files in configs/task/liquid from these sentences.
format: simgen.suite/1
tasks:
  pour_into_bowl: pour the water from the cup into the bowl
  pour_into_mug: pour the milk from the glass into the mug
  carry_juice: carry the glass of juice to the tray without spilling
