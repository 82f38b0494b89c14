format: simgen.policy/1
algo: bc
width: 8
depth: 1
horizon: 3
chunk: 2
modes: 2
body:
  robot: panda
  action_mode: ee_delta
  actions: 7
  joint_step: 0.2
  position_step: 0.05
  layout:
    proprio:
      - joint_pos.joint1
      - joint_pos.joint2
      - joint_pos.joint3
      - joint_pos.joint4
      - joint_pos.joint5
      - joint_pos.joint6
      - joint_pos.joint7
      - joint_vel.joint1
      - joint_vel.joint2
      - joint_vel.joint3
      - joint_vel.joint4
      - joint_vel.joint5
      - joint_vel.joint6
      - joint_vel.joint7
      - tool_pos.x
      - tool_pos.y
      - tool_pos.z
      - tool_quat.w
      - tool_quat.x
      - tool_quat.y
      - tool_quat.z
      - gripper.opening
    padding:
      objects: 1
      parts: 3
  vocabulary:
    - box
    - drawer
    - lift
    - lift red
    - open
    - open top
    - red
    - red box
    - top
    - top drawer
trained_on: 2 tasks
