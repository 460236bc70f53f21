"""scikit-learn classes over the engines."""
