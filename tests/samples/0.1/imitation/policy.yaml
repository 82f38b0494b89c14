format: simgen.policy/1
algo: bc
width: 8
depth: 1
horizon: 16
chunk: 10
modes: 4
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
      parts: 0
trained_on: reach the red box
