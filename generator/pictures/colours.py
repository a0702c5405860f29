"""The colours of random pictures, and the letters that colours go by."""

from betsukai.generator.pictures.picture import Palette

# As many as a nonogram may have. The first few are the easiest to tell apart, in print and for
# colour-blind eyes.
USUAL_COLOURS: Palette = (
    ("b", "#1f5fbf"),  # blue
    ("o", "#f08a1c"),  # orange
    ("k", "#1a1a1a"),  # black
    ("r", "#cc2222"),  # red
    ("g", "#2e9e48"),  # green
    ("y", "#f2d522"),  # yellow
    ("v", "#7b3fb3"),  # violet
    ("c", "#56cbe8"),  # cyan
    ("p", "#f59ac2"),  # pink
    ("u", "#7a4a21"),  # umber
    ("s", "#9a9a9a"),  # silver
    ("l", "#a8d94a"),  # lime
    ("t", "#12787a"),  # teal
    ("m", "#d629b0"),  # magenta
    ("n", "#14235e"),  # navy
    ("f", "#dcbf94"),  # fawn
)
