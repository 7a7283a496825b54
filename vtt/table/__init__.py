"""The live table: the log, commands, panes and the sockets that carry them.

It knows no game. The apps above register their commands, panes, cards and gestures with it.
"""
