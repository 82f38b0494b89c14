"""Give this folder to LeRobot as an EnvHub repository. See docs/evaluation.md."""

from simgen.envs.lerobot import make_env, sim_settings

__all__ = ["make_env", "sim_settings"]
