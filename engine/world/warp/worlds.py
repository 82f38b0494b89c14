"""A batch of episodes that is stepped on a device, beside a `Worlds` on the host that starts and stores them."""

import contextlib
from collections.abc import Iterator
from typing import Any

import mujoco_warp as mjw
import numpy as np
import torch
import warp as wp

from simgen.core.errors import InputError
from simgen.robots.gripper import SIDES
from simgen.world.warp import control, judging, records, sensing
from simgen.world.warp.predicates import TESTS
from simgen.world.warp.records import Table
from simgen.world.worlds import Worlds

CONTACTS, CONTACTS_AN_OBJECT = 32, 16  # for which each world has room, on average, and one more for each geom
ROWS_A_CONTACT = 4  # of constraints

# What `Resizer` scales, and what MuJoCo derives from that.
_SIZED = ["body_pos", "body_ipos", "body_mass", "body_subtreemass", "body_inertia", "body_invweight0", "dof_invweight0"]
_SIZED += ["geom_size", "geom_pos", "geom_rbound", "geom_aabb", "jnt_range"]
_STATE = ("qpos", "qvel", "qacc_warmstart", "ctrl", "mocap_pos", "mocap_quat")


class DeviceWorlds:
    """Physics, control, goals, rewards and observations all run on the device.

    An episode's start is drawn on the host, so a seed gives the very start that MuJoCo's back end has.

    Attributes:
        observations, rewards, terms, outcomes: Views of the device's own arrays, which the next step overwrites.
    """

    def __init__(self, host: Worlds, device: torch.device) -> None:
        _check_supported(host)
        wp.init()
        self.host, self.device, self._graph = host, device, None
        contacts = CONTACTS + CONTACTS_AN_OBJECT * host.scales.shape[1] + host.nominal.ngeom
        with self._scope():
            self._model = mjw.put_model(host.nominal, dict.fromkeys(_SIZED, host.count))
            self._model.opt.warn_overflow = False
            self._data = mjw.make_data(host.nominal, host.count, nconmax=contacts, njmax=ROWS_A_CONTACT * contacts)
            self._tables: list[Table] = []
            self._episodes = Table(records.Episode, host.episodes, device)
            self._entities = Table(records.Entity, host.entities, device)
            self._rig, self._scene, self._contacts = self._make_rig(), self._make_scene(), self._make_contacts()
            self._actions = wp.zeros((host.count, len(host.action_bounds)), float)
            self._observations = wp.zeros(host.observations.shape, float)
        self._bounds = torch.tensor(host.action_bounds.T, dtype=torch.float32, device=device)
        self.observations = wp.to_torch(self._observations)
        self.rewards, self.terms = (
            self._episodes.field("reward", torch.float32)[:, 0],
            self._episodes.field("terms", torch.float32),
        )
        self.outcomes = self._episodes.field("outcome", torch.int32)[:, 0]
        # Each array of the device's beside the host's.
        self._pairs = [(wp.to_torch(getattr(self._data, name)), getattr(host.batch, name)) for name in _STATE]
        self._pairs += [(self.observations, host.observations), (wp.to_torch(self._scene.touching), host.touching)]

    def _constant(self, struct: Any, host: np.ndarray) -> Any:
        self._tables.append(Table(struct, host, self.device))  # which owns the memory
        return self._tables[-1].array

    def _make_rig(self) -> Any:
        rig, arm = control.Rig(), self.host.arm
        rig.header, rig.arm = self._constant(records.Header, self.host.header), self._constant(records.Arm, arm)
        rig.joints, rig.fingers = (self._constant(records.Joint, arm[0][name]) for name in ("joints", "fingers"))
        rig.inertia_index = wp.array(arm[0]["inertia_index"], dtype=int)
        for name in ("qpos", "qvel", "ctrl", "qfrc_bias", "M", "xpos", "xquat", "xanchor", "xaxis"):
            setattr(rig, name, getattr(self._data, name))
        return rig

    def _make_scene(self) -> Any:
        scene, answers = judging.Scene(), (self.host.count, len(self.host.conditions))
        scene.conditions = self._constant(records.Condition, self.host.conditions)
        scene.episodes, scene.entities = self._episodes.array, self._entities.array
        scene.touching = wp.zeros(self.host.touching.shape, bool)
        scene.holds, scene.progress = wp.zeros(answers, bool), wp.zeros(answers, float)
        return scene

    def _make_contacts(self) -> Any:
        contacts, shape = sensing.Contacts(), self.host.entities.shape
        contacts.count, contacts.geom_owner = self._data.nacon, wp.array(self.host.geom_owner, dtype=int)
        for name in ("worldid", "geom", "frame", "dist"):
            setattr(contacts, name, getattr(self._data.contact, name))
        contacts.marks, contacts.sunk = wp.zeros((*shape, SIDES + 1), bool), wp.zeros(shape, float)
        return contacts

    @contextlib.contextmanager
    def _scope(self) -> Iterator[None]:
        """Warp's work waits for what torch has queued, and torch's for Warp's."""
        device = wp.get_device(wp.device_from_torch(self.device))
        with wp.ScopedDevice(device):
            if device.is_cuda:
                device.stream.wait_stream(wp.stream_from_torch(self.device))
            yield
            if device.is_cuda:
                wp.stream_from_torch(self.device).wait_stream(device.stream)

    def step(self, actions: torch.Tensor) -> None:
        """One control step of every world. On CUDA, all of its launches after the first step are one graph."""
        wp.to_torch(self._actions).copy_(actions.clamp(*self._bounds))
        with self._scope():
            if self._graph is not None:
                wp.capture_launch(self._graph)
                return
            self._launch()
            if self.device.type == "cuda" and wp.is_mempool_enabled(wp.get_device()):
                with wp.ScopedCapture() as capture:  # which records, and runs nothing
                    self._launch()
                self._graph = capture.graph

    def _launch(self) -> None:
        model, data, rig, scene, contacts = self._model, self._data, self._rig, self._scene, self._contacts
        for substep in range(int(self.host.header["substeps"][0])):
            mjw.step1(model, data)
            if substep == 0:
                wp.launch(control.aim, data.nworld, [rig, self._actions, scene.episodes])
            wp.launch(control.drive, data.nworld, [rig, scene.episodes])
            mjw.step2(model, data)
        mjw.kinematics(model, data)
        mjw.collision(model, data)
        for array in (scene.touching, contacts.marks, contacts.sunk):
            array.zero_()
        wp.launch(sensing.measure_contacts, data.naconmax, [rig, contacts, scene])
        wp.launch(sensing.measure_entities, scene.entities.shape, [rig, contacts, scene])
        wp.launch(judging.evaluate, scene.holds.shape, [scene])
        wp.launch(sensing.conclude, data.nworld, [rig, scene, data.overflow, self._observations])

    def calm(self, worlds: list[int]) -> None:
        """Give those worlds a sound state of no meaning."""
        if worlds:
            wp.to_torch(self._data.qpos)[worlds] = torch.tensor(self.host.nominal.qpos0).to(self._bounds)
            wp.to_torch(self._data.qvel)[worlds] = wp.to_torch(self._data.qacc_warmstart)[worlds] = 0

    def upload(self, worlds: list[int]) -> None:
        """Make those worlds on the device what they are on the host."""
        if not worlds:
            return
        models = [self.host.batch.models[world] for world in worlds]
        pairs = [(ours, theirs[worlds]) for ours, theirs in self._pairs]
        pairs += [
            (wp.to_torch(getattr(self._model, name)), [getattr(each, name) for each in models]) for name in _SIZED
        ]
        for ours, rows in pairs:
            ours[worlds] = torch.as_tensor(np.array(rows)).reshape(len(worlds), *ours.shape[1:]).to(ours)
        self._episodes.upload(self.host.episodes, worlds)
        self._entities.upload(self.host.entities, worlds)

    def download(self) -> None:
        """Make every world on the host what it is on the device. No bit is lost, so an `upload` undoes nothing."""
        for ours, theirs in self._pairs:
            theirs[...] = ours.cpu().numpy()
        self._episodes.download(self.host.episodes)
        self._entities.download(self.host.entities)


def _check_supported(host: Worlds) -> None:
    blueprint, other = host.blueprint, "Use backend=mujoco"
    if host.nominal.nflex or blueprint.scene.liquid:
        raise InputError(f"backend=warp runs rigid scenes only, and this one has something soft or liquid. {other}.")
    conditions = (
        *blueprint.goal,
        *blueprint.order,
        *blueprint.keep,
        *(each.condition for each in blueprint.milestones),
    )
    if missing := sorted({each.predicate for each in conditions} - set(TESTS)):
        raise InputError(f"backend=warp has no test for the predicate {missing[0]}. {other}.")
    if not blueprint.scene.robot.like_the_panda:
        raise InputError(f"backend=warp drives one bolted arm of six joints or more with two sliding fingers. {other}.")
    if blueprint.settings.stress:
        raise InputError(f"backend=warp has no joint faults. {other}, or leave out stress.")
    if len(host.resizer.meshes) and blueprint.settings.varies("assets"):
        raise InputError(f"backend=warp cannot give each world's meshes another size. {other}, or randomize=[layout].")
