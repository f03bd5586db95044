"""Priority lists of behaviours, and the agent that plays one."""
