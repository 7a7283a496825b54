"""What the stored events say of past fights: recaps, scenarios, and the state they add up to."""
