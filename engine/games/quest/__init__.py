"""The Quest: secret bids on the road, dice in the Adventures."""
