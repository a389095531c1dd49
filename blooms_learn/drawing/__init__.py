"""A scene as plain data, and the painters that put it on a canvas, in SVG or on a figure."""
