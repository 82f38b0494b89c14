"""Behaviour cloning of action chunks. See `ChunkNetwork` for the modes, and `Nudger` for the made-up frames."""

import copy
import math
from typing import Annotated

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat
from torch import Tensor

from simgen.core.checkpoint import Checkpoint
from simgen.core.devices import half_precision
from simgen.core.seeding import derive
from simgen.core.specs import Spec
from simgen.policies import learner
from simgen.policies.card import Card, Depth, Horizon, Width
from simgen.policies.demonstrations import Demonstrations
from simgen.policies.networks import ChunkNetwork, build_network
from simgen.policies.nudges import Nudger
from simgen.policies.senses import rotation
from simgen.policies.trained import TrainedPolicy
from simgen.robots.spec import Control

ROUND = 100  # steps of the optimiser in one `advance`
WARM_UP, DECAY_FROM = 100, 2000  # steps. After the latter, the rate falls as the inverse of their square root.
AVERAGE_OVER = 9  # The policy is a running average of the weights, over about the last ninth of the run.
KEYPOSE_UNITS = (0.03, 0.3)  # m and rad, past which an error counts by its logarithm
IMAGE_SHIFT = 0.04  # of an image's side


class ImitationSettings(Spec):
    """``configs/algo/bc.yaml`` has their values, and says what each is."""

    width: Width
    depth: Depth
    horizon: Horizon
    chunk: Horizon
    modes: Depth
    side: int = Field(ge=8, le=1024)
    batch: Annotated[int, Field(ge=1, le=65_536)]
    image_batch: Annotated[int, Field(ge=1, le=65_536)]
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat
    temperature: PositiveFloat
    keypose_weight: NonNegativeFloat
    input_noise: NonNegativeFloat
    nudged_share: float = Field(ge=0, le=1)
    nudge: NonNegativeFloat
    twist: NonNegativeFloat


class Imitation:
    KIND = "imitation"

    def __init__(
        self, data: Demonstrations, control: Control, settings: ImitationSettings, seed: int, device: torch.device
    ) -> None:
        shape = {name: getattr(settings, name) for name in ("width", "depth", "horizon", "chunk", "modes")}
        card = Card.parse({"algo": "bc", "body": data.body, **shape}, "The settings")
        network = build_network(card, derive(seed, "weights")).to(device)
        assert isinstance(network, ChunkNetwork)
        self.steps, self._settings, self._seed, self._device, self._network = 0, settings, seed, device, network
        self._seen, self._actions, self._ends, self._keys, self._instructions, self._wordings = (
            torch.as_tensor(each, device=device)
            for each in (data.observations, data.actions, data.ends, data.keys, data.instructions, data.wordings)
        )
        self._images = [torch.from_numpy(each) for each in data.images]  # which may not fit on a GPU
        fields = [name.partition(".")[0] for name in data.body.layout.proprio]
        pos, quat = fields.index("tool_pos"), fields.index("tool_quat")
        self._tool = [*range(pos, pos + 3), *range(quat, quat + 4)]  # of the first arm
        for rows in self._seen.split(65_536):
            network.normaliser.update(network.senses.features(rows))
        self.policy = TrainedPolicy(card, copy.deepcopy(network).requires_grad_(False))
        self._optimiser = torch.optim.AdamW(
            network.parameters(), betas=(0.9, 0.99), weight_decay=settings.weight_decay, fused=True
        )
        self._nudge = Nudger(data.body, control, device, settings.nudged_share, settings.nudge, settings.twist)

    def advance(self) -> dict[str, float]:
        random, losses = learner.generator(self._device, self._seed, "imitation", self.steps), []
        for _ in range(ROUND):
            self.steps += 1
            rate = self._settings.learning_rate * min(1, self.steps / WARM_UP, math.sqrt(DECAY_FROM / self.steps))
            self._optimiser.param_groups[0]["lr"] = rate
            loss = self._loss(random)
            self._optimiser.zero_grad()
            loss.backward()
            self._optimiser.step()
            learner.average(self.policy.network, self._network, AVERAGE_OVER / (self.steps + AVERAGE_OVER - 1))
            losses.append(loss.detach())
        return {"loss": torch.stack(losses).mean().item(), "learning_rate": rate}

    def _loss(self, random: torch.Generator) -> Tensor:
        settings, network, device = self._settings, self._network, self._device
        count = settings.image_batch if self._images else settings.batch
        rows = torch.randint(len(self._seen), (count,), generator=random, device=device)
        ahead = torch.minimum(rows[:, None] + torch.arange(settings.horizon, device=device), self._ends[rows, None])
        seen, actions = self._seen[rows], self._actions[ahead]
        self._nudge(seen, actions, self._keys[rows] - rows, random)
        features = network.normaliser(network.senses.features(seen))
        features += settings.input_noise * torch.randn(features.shape, generator=random, device=device)
        images = [_shifted(each[rows.cpu()].to(device), random) for each in self._images]
        with half_precision(device):
            hidden = network.hidden(features, self._wordings[self._instructions[rows]], images)
        chunks, keyposes, logits = network.proposals(hidden)

        errors = (chunks - network.senses.outputs_for(seen, actions)[:, None]).abs().mean((2, 3))
        keypose = self._keypose(seen, self._seen[self._keys[rows]])
        errors = errors + settings.keypose_weight * (keyposes - keypose[:, None]).abs().mean(2)
        # The likelihood of a mixture of Laplace distributions: the nearest mode learns, and is made likelier.
        return -settings.temperature * (logits.log_softmax(1) - errors / settings.temperature).logsumexp(1).mean()

    def _keypose(self, now: Tensor, then: Tensor) -> Tensor:
        """Where the tool is `then`, seen from where it is `now`."""
        (pos, quat), (key_pos, key_quat) = (each[:, self._tool].split([3, 4], 1) for each in (now, then))
        frame = rotation(quat)
        turn = frame.mT @ rotation(key_quat)
        shift, twist = ((key_pos - pos)[:, None] @ frame)[:, 0], (turn - turn.mT)[:, [2, 0, 1], [1, 2, 0]] / 2
        return torch.cat([shift / KEYPOSE_UNITS[0], twist / KEYPOSE_UNITS[1]], 1).asinh()

    def checkpoint(self) -> Checkpoint:
        arrays = learner.as_arrays("network", self._network.state_dict()) | learner.optimiser_arrays(self._optimiser)
        arrays |= learner.as_arrays("average", self.policy.network.state_dict())
        return Checkpoint(self.KIND, {"steps": self.steps}, arrays)

    def restore(self, saved: Checkpoint) -> None:
        self.steps = saved.meta["steps"]
        self._network.load_state_dict(learner.as_tensors("network", saved.arrays))
        self.policy.network.load_state_dict(learner.as_tensors("average", saved.arrays))
        learner.restore_optimiser(self._optimiser, saved.arrays)


def _shifted(images: Tensor, random: torch.Generator) -> Tensor:
    """Each moved by a pixel or two, with its edge repeated, so that no picture is learned by heart."""
    count, height, width, _ = images.shape
    most, device = max(1, round(IMAGE_SHIFT * max(height, width))), images.device
    down, right = torch.randint(-most, most + 1, (2, count, 1), generator=random, device=device)
    rows = (torch.arange(height, device=device) + down).clamp(0, height - 1)
    columns = (torch.arange(width, device=device) + right).clamp(0, width - 1)
    return images[torch.arange(count, device=device)[:, None, None], rows[:, :, None], columns[:, None, :]]
