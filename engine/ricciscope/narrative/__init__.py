"""Results in words: each sentence, the story of the tour, the methods paragraph."""
