"""The running App: events become tasks, tasks wait in the queue, and a worker carries them out."""
