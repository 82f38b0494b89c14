"""Proximal policy optimisation (Schulman and others, 2017), for any of simgen's vector environments."""

import copy
import math
from typing import Any, NamedTuple

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat
from torch import Tensor, nn

from simgen.core.checkpoint import Checkpoint
from simgen.core.seeding import derive
from simgen.core.specs import Share, Spec
from simgen.envs.seeds import MAX_WORLDS
from simgen.policies import learner
from simgen.policies.card import Body, Card, Depth, Width
from simgen.policies.layers import Normaliser
from simgen.policies.networks import ActorCritic, build_network
from simgen.policies.scores import Scores
from simgen.policies.teacher import Teacher
from simgen.policies.trained import TrainedPolicy

AVERAGE_OVER = 5  # updates. The policy is a running average of the weights, which evens out each update's noise.
RATE_CUT, RATE_RISE, LEAST_RATE = 1.3, 1.1, 3e-6


class PPOSettings(Spec):
    """``configs/algo/ppo.yaml`` has their values."""

    worlds: int = Field(ge=1, le=MAX_WORLDS)
    rollout: int = Field(ge=2, le=10_000)
    width: Width
    depth: Depth
    epochs: int = Field(ge=1, le=100)
    minibatches: int = Field(ge=1, le=1024)
    learning_rate: PositiveFloat
    target_kl: PositiveFloat
    discount: Share
    gae_lambda: Share
    clip: PositiveFloat
    most_std: float = Field(gt=0, le=10)
    entropy_weight: NonNegativeFloat
    max_gradient: PositiveFloat
    teacher_share: float = Field(gt=0, le=100)
    teacher_weight: NonNegativeFloat
    modes: Depth = 1
    reviews: int = Field(0, ge=0, le=10_000)
    twist: NonNegativeFloat = 0.0
    outlines: bool = False

    def card(self, body: Body | None, trained_on: str) -> Card:
        """Of the network that these describe."""
        shape = {"width": self.width, "depth": self.depth, "modes": self.modes}
        return Card(algo="ppo", body=body and body.replace(outlines=self.outlines), trained_on=trained_on, **shape)


def default_settings(**cases: bool) -> PPOSettings:
    """With what differs where ``taught``, ``flywheel``, ``company`` or ``warp`` is true."""
    usual = learner.defaults("ppo")
    for name in ("taught", "flywheel", "company", "warp"):
        special = usual.pop(name)
        usual |= special if cases.get(name) else {}
    return PPOSettings(**usual)


class Rollout(NamedTuple):
    """Each field is ``(steps, worlds, ...)``.

    Attributes:
        outputs: What the actor drew, before it was turned into an action and clipped.
        real: False for the step that only resets a world. Its action is ignored, so it is no transition.
    """

    features: Tensor
    outputs: Tensor
    rewards: Tensor
    terminated: Tensor
    ended: Tensor
    successes: Tensor
    unstable: Tensor
    real: Tensor


class PPO:
    """`envs` resets a world on the step after its episode ends, and may speak NumPy or torch."""

    KIND = "ppo"

    def __init__(
        self, envs: Any, card: Card, settings: PPOSettings, seed: int, device: torch.device, teacher: Teacher | None
    ) -> None:
        network = build_network(card, derive(seed, "weights")).to(device)
        assert isinstance(network, ActorCritic)
        nn.init.constant_(network.log_std, math.log(settings.most_std))
        self.envs, self.teacher, self.policy = (
            envs,
            teacher,
            TrainedPolicy(card, copy.deepcopy(network).requires_grad_(False)),
        )
        self.steps, self._updates, self.scores = 0, 0, Scores(envs, by_success=card.body is not None)
        self._settings, self._seed, self._device, self._network = settings, seed, device, network
        groups = [{"params": network.actor.parameters()}, {"params": network.critic.parameters()}]
        self._optimiser = torch.optim.Adam(groups, settings.learning_rate, eps=1e-5, fused=True)
        with device:
            self._returns = Normaliser(1)  # The critic works in their standard deviations.

        observation, _ = envs.reset(seed=[derive(seed, "train", world) for world in range(envs.num_envs)])
        self._on_device = isinstance(observation, Tensor)
        self._observation = self._tensor(observation)
        self._ended = torch.zeros(envs.num_envs, dtype=torch.bool, device=device)
        network.normaliser.update(network.features(self._observation))

    def advance(self) -> dict[str, float]:
        """Play, then learn from it."""
        random = learner.generator(self._device, self._seed, "ppo", self.steps)
        rollout = self._play(random)
        played = int(rollout.real.sum())
        self.scores.add(rollout.rewards, rollout.ended, rollout.successes)
        self.steps += played
        if self.teacher:
            taught = self.teacher.teaching
            self.steps += self.teacher.play(self._settings.teacher_share * played, self.scores, self._network)
            if taught and not self.teacher.teaching:  # One update at the teacher's rate would undo its work.
                self._actor_group["lr"] = LEAST_RATE
        figures = self._learn(rollout, random) | {"unstable": rollout.unstable.sum().item()}
        # Only now, so that the update saw each observation as the actor did when it chose. And never once the teacher
        # has gone: PPO's small steps cannot keep up with shifting inputs, and what was taught would wear away.
        if not (self.teacher and all(self.teacher.retired)):
            self._network.normaliser.update(rollout.features)
        self._updates += 1
        learner.average(self.policy.network, self._network, max(1 / self._updates, 1 / AVERAGE_OVER))
        return self.scores.figures() | figures | (self.teacher.figures() if self.teacher else {})

    @torch.no_grad()
    def _play(self, random: torch.Generator) -> Rollout:
        network, steps = self._network, []
        for _ in range(self._settings.rollout):
            features = network.features(self._observation)
            mean, log_std = network.gaussian(network.normaliser(features))
            outputs = mean + log_std.exp() * torch.randn(mean.shape, generator=random, device=self._device)
            actions = network.actions(self._observation, outputs)
            *results, info = self.envs.step(actions if self._on_device else actions.cpu().numpy())
            self._observation, reward, terminated, truncated = map(self._tensor, results)
            real, self._ended = ~self._ended, terminated | truncated
            success, unstable = (
                self._tensor(info.get(key, torch.zeros_like(real))) for key in ("is_success", "unstable")
            )
            steps.append((features, outputs, reward.float(), terminated, self._ended, success, unstable, real))
        return Rollout(*map(torch.stack, zip(*steps, strict=True)))

    def _learn(self, rollout: Rollout, random: torch.Generator) -> dict[str, float]:
        network, settings, real = self._network, self._settings, rollout.real
        with torch.no_grad():
            seen = network.normaliser(torch.cat([rollout.features, network.features(self._observation)[None]]))
            values = self._returns.undo(network.value(seen))
            advantages = estimate_advantages(rollout, values, settings.discount, settings.gae_lambda)[real]
            returns = (advantages + values[:-1][real])[:, None]
            self._returns.update(returns)
            returns = self._returns(returns)[:, 0]
            advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-8)
            seen, outputs = seen[:-1][real], rollout.outputs[real]
            old_mean, old_log_std = network.gaussian(seen)
            chosen_with = log_likelihood(old_mean, old_log_std, outputs)

        teacher = self.teacher if self.teacher and self.teacher.teaching else None
        figures = []
        for _ in range(settings.epochs):
            for rows in torch.randperm(len(seen), generator=random, device=self._device).chunk(settings.minibatches):
                mean, log_std = network.gaussian(seen[rows])
                log_ratio = log_likelihood(mean, log_std, outputs[rows]) - chosen_with[rows]
                # Imitation can make an old action far likelier than any step of PPO's own would.
                ratio, gain = log_ratio.clamp(max=math.log(3)).exp(), advantages[rows, None]
                policy_loss = -torch.minimum(
                    ratio * gain, ratio.clamp(1 - settings.clip, 1 + settings.clip) * gain
                ).mean()
                value_loss = 0.5 * (network.value(seen[rows]) - returns[rows]).square().mean()
                loss = policy_loss + value_loss - settings.entropy_weight * log_std.sum(-1).mean()
                if teacher:
                    loss = loss + settings.teacher_weight * teacher.loss(network, random)
                kl = divergence(old_mean[rows], old_log_std[rows], mean.detach(), log_std.detach()).mean()
                self._adapt_rate(kl.item())
                self._descend(loss)
                figures.append(torch.stack([policy_loss, value_loss, kl]).detach())
        if teacher:
            for _ in range(settings.reviews):
                self._descend(settings.teacher_weight * teacher.loss(network, random))
        means = dict(zip(("policy_loss", "value_loss", "kl"), torch.stack(figures).mean(0).tolist(), strict=True))
        return means | {"std": log_std.exp().mean().item(), "learning_rate": self._actor_group["lr"]}

    def _descend(self, loss: Tensor) -> None:
        self._optimiser.zero_grad()
        loss.backward()
        for group in self._optimiser.param_groups:
            nn.utils.clip_grad_norm_(group["params"], self._settings.max_gradient)
        self._optimiser.step()

    @property
    def _actor_group(self) -> dict[str, Any]:
        return self._optimiser.param_groups[0]

    def _adapt_rate(self, kl: float) -> None:
        """Keep the actor's updates near `target_kl`. A teacher is followed at the full rate."""
        settings, rate = self._settings, self._actor_group["lr"]
        if self.teacher and self.teacher.teaching:
            rate = settings.learning_rate
        elif kl > 2 * settings.target_kl:
            rate /= RATE_CUT
        elif kl < settings.target_kl / 2:
            rate *= RATE_RISE
        self._actor_group["lr"] = min(max(rate, LEAST_RATE), settings.learning_rate)

    def _tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, device=self._device)

    def knowledge(self) -> Checkpoint:
        """All that it has learned and been taught, without its worlds."""
        arrays = learner.as_arrays("network", self._network.state_dict()) | learner.optimiser_arrays(self._optimiser)
        arrays |= learner.as_arrays("returns", self._returns.state_dict())
        arrays |= learner.as_arrays("average", self.policy.network.state_dict())
        meta = {"steps": self.steps, "rate": self._actor_group["lr"], "updates": self._updates}
        if self.teacher:
            meta["teacher"], lessons = self.teacher.state()
            arrays |= learner.as_arrays("teacher", lessons)
        return Checkpoint(self.KIND, meta, arrays)

    def inherit(self, saved: Checkpoint) -> None:
        """Go on from the `knowledge` of a learner that played other tasks."""
        self._network.load_state_dict(learner.as_tensors("network", saved.arrays))
        self.policy.network.load_state_dict(learner.as_tensors("average", saved.arrays))
        self._returns.load_state_dict(learner.as_tensors("returns", saved.arrays))
        learner.restore_optimiser(self._optimiser, saved.arrays)
        self.steps, self._actor_group["lr"], self._updates = (saved.meta[key] for key in ("steps", "rate", "updates"))
        if self.teacher:
            self.teacher.inherit(learner.as_tensors("teacher", saved.arrays))

    def checkpoint(self) -> Checkpoint:
        known, envs = self.knowledge(), self.envs.checkpoint()
        arrays = {"ended": self._ended.cpu().numpy()} | {f"envs/{name}": each for name, each in envs.arrays.items()}
        meta = {"scores": self.scores.state(), "envs": [envs.kind, envs.meta]}
        return Checkpoint(self.KIND, {**known.meta, **meta}, {**known.arrays, **arrays})

    def restore(self, saved: Checkpoint) -> None:
        arrays = {name.removeprefix("envs/"): each for name, each in saved.arrays.items() if name.startswith("envs/")}
        kind, meta = saved.meta["envs"]
        self._observation = self._tensor(self.envs.restore(Checkpoint(kind, meta, arrays, saved.versions)))
        self._ended = self._tensor(saved.arrays["ended"].copy())
        self.scores.restore(saved.meta["scores"])
        self.inherit(saved)
        if self.teacher:
            self.teacher.restore(saved.meta["teacher"], learner.as_tensors("teacher", saved.arrays))


def log_likelihood(mean: Tensor, log_std: Tensor, outputs: Tensor) -> Tensor:
    """Up to a constant, for each row by itself. With a joint ratio, a company's many products would always clip."""
    return (-0.5 * ((outputs - mean) / log_std.exp()).square() - log_std).sum(-1)


def divergence(mean: Tensor, log_std: Tensor, new_mean: Tensor, new_log_std: Tensor) -> Tensor:
    """Kullback and Leibler's, between two diagonal Gaussians."""
    spread = ((2 * log_std).exp() + (mean - new_mean).square()) / (2 * new_log_std).exp()
    return (new_log_std - log_std + (spread - 1) / 2).sum(-1)


def estimate_advantages(rollout: Rollout, values: Tensor, discount: float, gae_lambda: float) -> Tensor:
    """Generalised advantage estimates. `values` has one more step than the rollout.

    The observation after an episode's last step is its final one, since the reset comes a step later. So where only
    the time ran out, that state's value stands for what would have followed. Where the episode is over, nothing does.
    """
    surprises = rollout.rewards + discount * values[1:] * ~rollout.terminated - values[:-1]
    advantages, later = torch.empty_like(surprises), torch.zeros_like(surprises[0])
    for step in reversed(range(len(surprises))):
        advantages[step] = later = surprises[step] + discount * gae_lambda * later * ~rollout.ended[step]
    return advantages
