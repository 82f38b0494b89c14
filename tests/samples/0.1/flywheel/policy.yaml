format: simgen.policy/1
algo: ppo
width: 128
depth: 2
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
      objects: 3
      parts: 0
    goal:
      - goal0.inside
      - goal0.lifted
      - goal0.next_to
      - goal0.on
      - goal1.inside
      - goal1.lifted
      - goal1.next_to
      - goal1.on
  outlines: true
trained_on: the flywheel's pool
