"""`solver` and `life` prove, `player` estimates and plays, and `coach` puts both into words."""
