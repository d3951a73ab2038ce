"""What finished games leave: their history and reviews, the rankings, and the champions."""
