"""Run in the real LeRobot's environment: build ours through its EnvHub, and step them with one of its policies."""

import json
import sys

import torch
from lerobot.configs.types import FeatureType, PolicyFeature
from lerobot.envs import make_env
from lerobot.envs.configs import HubEnvConfig
from lerobot.policies.act.configuration_act import ACTConfig
from lerobot.policies.act.modeling_act import ACTPolicy
from lerobot.policies.factory import make_pre_post_processors
from lerobot.processor import PolicyProcessorPipeline
from lerobot.scripts.lerobot_eval import rollout

keywords = {"tasks": "lift", "resolution": 64, "max_steps": 5}
config = HubEnvConfig(hub_path=sys.argv[1], trust_remote_code=True, make_env_kwargs=keywords)
envs = make_env(config, n_envs=2)["simgen"][0]
inputs = {
    "observation.state": PolicyFeature(FeatureType.STATE, (22,)),
    "observation.images.wrist": PolicyFeature(FeatureType.VISUAL, (3, 64, 64)),
}
outputs = {"action": PolicyFeature(FeatureType.ACTION, (7,))}
small = {"dim_model": 32, "dim_feedforward": 32, "n_encoder_layers": 1, "pretrained_backbone_weights": None}
policy = ACTPolicy(ACTConfig(input_features=inputs, output_features=outputs, device="cpu", **small))
with torch.no_grad():
    stages = dict.fromkeys(("env_preprocessor", "env_postprocessor"), PolicyProcessorPipeline(steps=[]))
    stages["preprocessor"], stages["postprocessor"] = make_pre_post_processors(policy.config)
    found = rollout(envs, policy, **stages, seeds=[0, 1])
print(json.dumps({"actions": list(found["action"].shape), "task": envs.call("task_description")[0]}))
