from wekabridge.algorithms.discretize.from_weka import read as read
