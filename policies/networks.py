"""The two networks. Each maps a batch of observations to chunks of actions, ``(n, horizon, actions)``."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from simgen.policies.card import Card
from simgen.policies.layers import Eye, Normaliser, Residual, mlp, resnet, shrunk
from simgen.policies.senses import CompanySenses, RobotSenses

# By which a state can lower the log of the spread. It cannot raise it, or noise would come to make the decisions that
# the mean must make once exploring is over, such as when to let go.
STD_REACH = 2.0
KEYPOSE = 6  # a shift and a twist


class ActorCritic(nn.Module):
    """A Gaussian policy and a value. Their `features` are ``(n, rows, inputs)``: a robot is one row, a company many.

    With several modes, the mean is the likeliest one's. Only a teacher tells them apart.
    """

    log_std: Tensor

    def __init__(self, card: Card) -> None:
        super().__init__()
        self.senses = RobotSenses(card.body) if card.body else CompanySenses()
        self.normaliser = Normaliser(self.senses.inputs)
        # Each mode's mean, the spread, and the logit of each mode against the first.
        self._heads = [card.modes * self.senses.outputs, self.senses.outputs, card.modes - 1]
        self.actor = resnet(self.senses.inputs, card.width, card.depth, sum(self._heads))
        self.critic = mlp(self.senses.inputs, card.width, card.depth, 1)
        self.register_buffer("log_std", torch.zeros(()))  # at most

    def features(self, observation: Tensor) -> Tensor:
        return self.senses.features(observation).reshape(len(observation), -1, self.senses.inputs)

    def modes(self, normalised: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The means, ``(..., modes, outputs)``, their logits, and the log of the spread.

        The spread depends on the state, since a goal is met only by holding still.
        """
        means, offset, logits = self.actor(normalised).split(self._heads, -1)
        log_std = self.log_std - STD_REACH * torch.sigmoid(-2 * offset - 1)
        return means.unflatten(-1, (-1, self.senses.outputs)), nn.functional.pad(logits, (1, 0)), log_std

    def gaussian(self, normalised: Tensor) -> tuple[Tensor, Tensor]:
        """The mean and the log of the spread."""
        means, logits, log_std = self.modes(normalised)
        if means.shape[-2] > 1:
            means = means.take_along_dim(logits.argmax(-1)[..., None, None], -2)
        return means.squeeze(-2), log_std

    def value(self, normalised: Tensor) -> Tensor:
        return self.critic(normalised).mean((-2, -1))

    def actions(self, observation: Tensor, outputs: Tensor) -> Tensor:
        """The environment's action for the actor's `outputs`."""
        return self.senses.actions(observation, outputs.flatten(1).unsqueeze(1)).squeeze(1)

    def forward(self, observation: Tensor, words: Tensor | None = None, images: Sequence[Tensor] = ()) -> Tensor:
        mean, _ = self.gaussian(self.normaliser(self.features(observation)))
        return self.actions(observation, mean).unsqueeze(1)


class ChunkNetwork(nn.Module):
    """A residual network over the state, or over images and proprioception, and the instruction's `words`.

    Demonstrations often do one thing in several ways, such as gripping a rim on either side, and the average of those
    fails. So it proposes a chunk for each of several modes, and takes the likeliest. Each mode also says where the
    tool will be when the gripper next shuts or opens, which in training is what keeps the modes apart.
    """

    def __init__(self, card: Card) -> None:
        super().__init__()
        assert card.body is not None
        self.senses, self._modes, self._side = RobotSenses(card.body), card.modes, card.body.side
        self.normaliser = Normaliser(self.senses.inputs)
        self.eyes = nn.ModuleList(Eye() for _ in card.body.viewing.cameras)
        inputs = self.senses.inputs + len(card.body.vocabulary) + len(self.eyes) * Eye.outputs
        self.trunk = nn.Sequential(nn.Linear(inputs, card.width), *(Residual(card.width) for _ in range(card.depth)))
        self.norm = nn.LayerNorm(card.width)
        self.chunks = nn.Linear(card.width, card.modes * card.horizon * self.senses.outputs)
        self.keyposes = nn.Linear(card.width, card.modes * KEYPOSE)
        self.chooser = nn.Linear(card.width, card.modes)

    def hidden(self, normalised: Tensor, words: Tensor, images: Sequence[Tensor]) -> Tensor:
        sights = [eye(shrunk(each, self._side)) for eye, each in zip(self.eyes, images, strict=True)]
        return self.norm(self.trunk(torch.cat([normalised, words, *sights], -1)).float())

    def proposals(self, hidden: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each mode's outputs, ``(n, modes, horizon, outputs)``, the keypose that it heads for, and its logit."""
        chunks = self.chunks(hidden).unflatten(-1, (self._modes, -1, self.senses.outputs))
        return chunks, self.keyposes(hidden).unflatten(-1, (self._modes, KEYPOSE)), self.chooser(hidden)

    def forward(self, observation: Tensor, words: Tensor, images: Sequence[Tensor] = ()) -> Tensor:
        hidden = self.hidden(self.normaliser(self.senses.features(observation)), words, images)
        chunks, _, logits = self.proposals(hidden)
        likeliest = chunks.take_along_dim(logits.argmax(-1)[:, None, None, None], 1).squeeze(1)
        return self.senses.actions(observation, likeliest)


Network = ActorCritic | ChunkNetwork


def build_network(card: Card, seed: int = 0, device: str = "cpu") -> Network:
    """On the CPU, so that a seed gives the same first weights on every device. Torch's own generator is left alone."""
    with torch.random.fork_rng(devices=[]), torch.device(device):
        torch.default_generator.manual_seed(seed)
        return ActorCritic(card) if card.algo == "ppo" else ChunkNetwork(card)
