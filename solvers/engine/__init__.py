"""Every solver, written once against any genre's board."""
