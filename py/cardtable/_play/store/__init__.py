"""What this device keeps: saves, settings, backups, and games that arrive."""
