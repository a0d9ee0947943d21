"""What Canvas, Moodle and Blackboard hand out and take back: downloads, rosters and grade sheets."""
