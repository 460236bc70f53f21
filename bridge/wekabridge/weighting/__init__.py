"""The weights of WeightedNaiveBayes: of values, from an expert or the data, and so of rows."""
