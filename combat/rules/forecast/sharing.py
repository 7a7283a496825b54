"""Sharing a forecast's fights between processes."""

import multiprocessing
from collections.abc import Generator, Iterable

from combat.rules.forecast.rehearsal import Ending, Rehearsal
from combat.rules.state import Fight

# Few enough that even the longest fights report back every few seconds.
FIGHTS_A_TASK = 5

_rehearsal: Rehearsal


def endings(fight: Fight, seeds: Iterable[int], processes: int) -> Generator[Ending]:
    """One for each seed, in order. Closing the generator stops the processes."""
    if processes == 1:
        yield from map(Rehearsal(fight).play_out, seeds)
        return
    with multiprocessing.get_context("spawn").Pool(processes, _prepare, (fight,)) as pool:
        yield from pool.imap(_play_out, seeds, FIGHTS_A_TASK)


def _prepare(fight: Fight) -> None:
    global _rehearsal
    _rehearsal = Rehearsal(fight)


def _play_out(seed: int) -> Ending:
    return _rehearsal.play_out(seed)
