"""What outlasts a room: players, their results, circles and alerts."""
