"""A table in an empty room."""

from simgen.scenes.finishes import Finish
from simgen.scenes.interiors.interior import Interior, View

INTERIOR = Interior(
    table=Finish("grain", (0.82, 0.70, 0.55, 1.0)),
    walls=Finish("plain", (0.7, 0.78, 0.85, 1.0)),  # darker and cooler than the robot, so that its outline shows
    floor=Finish("plain", (0.45, 0.47, 0.5, 1.0)),
    # In a square image this just holds the arm, the work area and a cabinet on the +y side, so that objects
    # are as large as they can be. It stands towards -y and looks down, so that it sees into that cabinet's drawers.
    view=View((1.92, -0.78, 1.31), (0.45, 0.12, 0.29), 37.0),
    x=(-0.9, 3.0),
    y=(-2.0, 2.0),
)
