"""The type of a `stress` key. `simgen.robostress.load_stress` reads its value."""

from pathlib import Path
from typing import Any

from pydantic import InstanceOf

from simgen.core.specs import Document

Scenario = str | dict[str, Any] | Path | InstanceOf[Document]
