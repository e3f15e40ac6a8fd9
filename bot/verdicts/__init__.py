"""Is it my change? `judge` is the way in."""
