from wekabridge.algorithms.resample.from_weka import read as read
