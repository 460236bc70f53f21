"""Several classifiers on several data sets, as WEKA's Experimenter compares them."""
