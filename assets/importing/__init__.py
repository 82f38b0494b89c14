"""From a mesh to an asset: read it, stand it up, repair it, find its parts and what it affords, and export it."""
