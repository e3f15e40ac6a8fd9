"""All that is done for one pull request. `reviewer` is the way in; `inquiry` works out what the comment says."""
