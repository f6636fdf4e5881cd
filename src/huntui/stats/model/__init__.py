"""Rules, and the state that they remember. Plain `math`, so that the key path can use them."""
