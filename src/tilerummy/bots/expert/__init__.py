"""The expert: it lists candidates, describes each by features, and lets a network choose."""
