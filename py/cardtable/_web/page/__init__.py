"""What all screens share: routes, dialogs, notices, and the way from an event to an action."""
