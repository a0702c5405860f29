"""The shapes that reasoning-gym and Gymnasium take. Those two packages are an extra."""
