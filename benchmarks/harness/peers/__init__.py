"""Each peer, at its fastest settings."""
