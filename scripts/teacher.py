"""The teacher: a large network that learns from Lian's games and labels positions for the engine's network.

It needs PyTorch 2.9 or later, and in practice a GPU. docs/contributors/training.md says how to use it, and
crates/lian-engine/src/lab/records.rs describes its files.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
LINES = 15
POINTS = LINES * LINES
CHANNELS = 128
BLOCKS = 10
BATCH = 2048

RECORD_BYTES = 528
CHANCE = slice(0, 4)
SHARES = slice(8, 72)
BEST, RULE, TO_MOVE, HELD_OUT = range(72, 76)
BITS = slice(76, 76 + 2 * POINTS)
NO_POLICY = 255
MOVE_BIT = 2

# The teacher says how likely a search is to find each of these chances.
CHANCES = torch.cat([torch.zeros(1), torch.linspace(-4.5, 4.5, 31).sigmoid(), torch.ones(1)]).to(DEVICE)


class Convolution(nn.Module):
    """A 3×3 convolution and its normalisation. The weights are a matrix, as the optimiser requires."""

    def __init__(self) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(CHANNELS, 9 * CHANNELS) / (9 * CHANNELS) ** 0.5)
        self.norm = nn.BatchNorm2d(CHANNELS)

    def forward(self, planes: Tensor) -> Tensor:
        kernel = self.matrix.view(CHANNELS, 3, 3, CHANNELS).permute(0, 3, 1, 2)
        return self.norm(functional.conv2d(planes, kernel, padding=1))


def pooled(planes: Tensor) -> Tensor:
    return torch.cat([planes.mean((2, 3)), planes.amax((2, 3))], 1)


class Block(nn.Module):
    """A residual block. One that pools also sees the whole board, where a distant four may decide."""

    def __init__(self, pools: bool) -> None:
        super().__init__()
        self.first, self.second = Convolution(), Convolution()
        nn.init.constant_(self.second.norm.weight, 0.3)
        self.whole = nn.Linear(2 * CHANNELS, CHANNELS) if pools else None

    def forward(self, planes: Tensor) -> Tensor:
        inner = self.first(planes)
        if self.whole is not None:
            inner = inner + self.whole(pooled(planes))[:, :, None, None]
        return (planes + self.second(inner.relu())).relu()


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(24, CHANNELS, 5, padding=2), nn.BatchNorm2d(CHANNELS), nn.ReLU())
        self.blocks = nn.Sequential(*(Block(pools=number % 3 == 2) for number in range(BLOCKS)))
        self.value = nn.Sequential(nn.Linear(2 * CHANNELS, 256), nn.ReLU(), nn.Linear(256, len(CHANCES)))
        self.policy = nn.Linear(CHANNELS, 1)

    def forward(self, bits: Tensor, role: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probabilities of the CHANCES, and of the moves."""
        marks = (bits[:, :, None] >> torch.arange(16, device=DEVICE)) & 1
        roles = (role[:, None] == torch.arange(8, device=DEVICE))[:, None, :].expand(-1, POINTS, -1)
        inputs = torch.cat([marks.float(), roles.float()], 2).view(-1, LINES, LINES, 24).permute(0, 3, 1, 2)
        with torch.autocast(DEVICE, torch.bfloat16):
            planes = self.blocks(self.stem(inputs))
            value, policy = self.value(pooled(planes)), self.policy(planes.permute(0, 2, 3, 1))
        policy = policy.float().flatten(1).masked_fill(marks[:, :, MOVE_BIT] == 0, -1e4)
        return value.float().log_softmax(1), policy.log_softmax(1)


GRID = torch.arange(POINTS, device=DEVICE).view(LINES, LINES)
SYMMETRIES = torch.stack([side.rot90(turns).flatten() for side in (GRID, GRID.T) for turns in range(4)])
INVERSES = SYMMETRIES.argsort(1)


def judge(teacher: nn.Module, records: Tensor) -> tuple[Tensor, Tensor]:
    """The teacher's output for each record, which it sees in a random orientation."""
    symmetry = torch.randint(8, (len(records),), device=DEVICE)
    bits = records[:, BITS].contiguous().view(torch.int16).gather(1, SYMMETRIES[symmetry])
    value, policy = teacher(bits.int(), 2 * records[:, RULE] + records[:, TO_MOVE])
    return value, policy.gather(1, INVERSES[symmetry])


def losses(teacher: nn.Module, records: Tensor) -> tuple[Tensor, Tensor]:
    """The loss to minimise, and the three figures that `lab train` also reports."""
    value, policy = judge(teacher, records)
    target = records[:, CHANCE].contiguous().view(torch.float32)
    # The target is shared between its two neighbours among the CHANCES, so that its mean is kept.
    above = torch.bucketize(target, CHANCES).clamp(1, len(CHANCES) - 1)
    part = (target - CHANCES[above - 1]) / (CHANCES[above] - CHANCES[above - 1])
    spread = -torch.lerp(value.gather(1, above - 1), value.gather(1, above), part).mean()
    chance = (value.exp() * CHANCES).sum(1, keepdim=True).clamp(1e-6, 1 - 1e-6)
    excess = (torch.xlogy(target, target) + torch.xlogy(1 - target, 1 - target)).mean()
    excess = excess + functional.binary_cross_entropy(chance, target)
    has_policy = records[:, BEST] != NO_POLICY
    weights = has_policy / has_policy.sum()
    shares = -policy.gather(1, records[:, SHARES].long() % POINTS).mean(1) @ weights
    best = records[:, BEST, None].long() % POINTS
    move, hits = -policy.gather(1, best)[:, 0] @ weights, (policy.argmax(1) == best[:, 0]).float() @ weights
    return 4 * excess + 0.5 * spread + shares, torch.stack([excess, move, hits]).detach()


def mapped(path: Path) -> Tensor:
    return torch.from_numpy(np.memmap(path, np.uint8, "r+")).view(-1, RECORD_BYTES)


def optimisers_of(teacher: nn.Module) -> list[torch.optim.Optimizer]:
    matrices = [weights for name, weights in teacher.named_parameters() if name.endswith("matrix")]
    others = [weights for name, weights in teacher.named_parameters() if not name.endswith("matrix")]
    return [
        torch.optim.Muon(matrices, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0.02, fused=True),
    ]


def train(teacher: nn.Module, optimisers: list[torch.optim.Optimizer], paths: list[Path], rates: list[float]) -> None:
    """Takes a step at each of the rates, and then reports the losses."""
    records = torch.cat([mapped(path).to(DEVICE) for path in paths])
    training, held_out = ((records[:, HELD_OUT] == flag).nonzero()[:, 0] for flag in (0, 1))

    def batch(among: Tensor) -> Tensor:
        return records[among[torch.randint(len(among), (BATCH,), device=DEVICE)]]

    teacher.train()
    for rate in rates:
        losses(teacher, batch(training))[0].backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 5.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
    teacher.eval()
    for name, among in (("training", training), ("held out", held_out)):
        with torch.no_grad():
            value, move, hits = torch.stack([losses(teacher, batch(among))[1] for _ in range(100)]).mean(0)
        print(f"{name}, {len(among)} positions: value {value:.5f}, move {move:.4f}, first guess {hits:.1%}", flush=True)


def drawn(probabilities: Tensor, count: int) -> Tensor:
    """Draws indices at even steps from a random start, which comes closer to the probabilities than separate draws."""
    sums = probabilities.cumsum(1)
    steps = torch.arange(count, device=DEVICE) + torch.rand(len(sums), 1, device=DEVICE).clamp(1e-3, 1 - 1e-3)
    return torch.searchsorted(sums, steps / count * sums[:, -1:])


@torch.no_grad()
def label(teacher: nn.Module, path: Path) -> None:
    """Overwrites the labels in the file with the teacher's."""
    teacher.eval()
    stored = mapped(path)
    records, labels = stored.to(DEVICE), []
    for start in range(0, len(records), BATCH):
        # The last batch wraps around, since the compiled teacher takes one size.
        value, policy = judge(teacher, records[torch.arange(start, start + BATCH, device=DEVICE) % len(records)])
        found = drawn(value.exp(), 1)
        chances = torch.cat([(value.exp() * CHANCES).sum(1, keepdim=True).clamp(0, 1), CHANCES[found]], 1)
        best = policy.argmax(1, keepdim=True).masked_fill(found == 0, NO_POLICY)
        shares = drawn(policy.exp(), SHARES.stop - SHARES.start)
        labels.append(torch.cat([chances.view(torch.uint8), shares.byte(), best.byte()], 1))
    stored[:, :RULE] = torch.cat(labels)[: len(records)].cpu()
