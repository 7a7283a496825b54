"""Battle maps: scenes, tokens, walls and what each viewer can see of them."""
