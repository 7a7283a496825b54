"""The two games as pure Python: no Django, no clock, and the dice are passed in.

`play(fight, command, dice)` decides a command. It either refuses, or returns the events that
happened and the fight after them.
"""
