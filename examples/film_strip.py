"""Draw four moments of one episode side by side, as film_strip.jpg. It is the picture in docs/tasks.md."""

import av
import gymnasium as gym
import numpy as np

import simgen

env = gym.make(
    "simgen/Task-v0",
    task="put the mug in the drawer and close it",
    render_mode="rgb_array",
    resolution=400,
    quality="high",
)
expert = simgen.expert(env)
env.reset(seed=2)
moments, ended = [], False
while not ended:
    _, _, terminated, truncated, _ = env.step(expert())
    moments.append(env.unwrapped.checkpoint())
    ended = terminated or truncated

pictures = []
for share in (0.22, 0.47, 0.62, 0.84):
    env.unwrapped.restore(moments[int(share * len(moments))])
    pictures.append(env.render())
frame = av.VideoFrame.from_ndarray(np.hstack(pictures), format="rgb24")

codec = av.CodecContext.create("mjpeg", "w")
codec.width, codec.height, codec.pix_fmt, codec.qmax = frame.width, frame.height, "yuvj444p", 3
with open("film_strip.jpg", "wb") as file:
    file.write(bytes(codec.encode(frame)[0]))
print(f"film_strip.jpg: {frame.width} by {frame.height}")
