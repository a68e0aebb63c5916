"""What every feature is built on: the workspace, commands, panes, the theme and jobs."""
