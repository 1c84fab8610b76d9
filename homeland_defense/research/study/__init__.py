"""What people think of the raiders."""
