"""The geometry of the charts and the map. It knows nothing of widgets or the store.

Positions are percentages of the plot and text is sized by CSS, so one drawing fills a phone or a
desktop with labels of the same size.
"""
