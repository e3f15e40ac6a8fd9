"""From a subject to a report (`build_report`), and from that to the pull request's comment (`reviewer`)."""
