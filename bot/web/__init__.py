"""The HTTP side: the webhook, health and metrics, /setup and /playground."""
