"""One folder for each algorithm that has a native version. ``catalogue.py`` lists them."""
