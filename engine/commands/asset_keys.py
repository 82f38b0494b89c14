"""The types of the keys that the ``simgen asset`` commands share."""

from typing import Annotated

from pydantic import Field

Length = Annotated[float, Field(gt=0, le=3, description="In metres.")]
Size = Length | tuple[Length, Length, Length] | None
Mass = Annotated[float, Field(ge=0.001, le=1000, description="In kilograms.")] | None
Name = Annotated[str, Field(max_length=200, pattern="[A-Za-z]")] | None
Steps = Annotated[int, Field(ge=1, le=1000)] | None

MESH_LIBRARIES = ("coacd", "manifold3d", "networkx", "skimage", "threadpoolctl", "xatlas")
MODEL_LIBRARIES = ("diffusers", "torch", "transformers", *MESH_LIBRARIES)
