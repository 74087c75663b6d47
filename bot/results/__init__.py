"""An action's result: taking the action, and the message that shows it."""
