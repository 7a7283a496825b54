"""What each viewer may know of the fight, as frozen views. Templates see nothing else."""
