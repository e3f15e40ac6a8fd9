no-daemon.log:
  recorded: docker 28.2, `docker -H unix://$PWD/docker.sock ps`
  causes:
    - rule: docker/no-daemon
      category: infrastructure
      message: Cannot connect to the Docker daemon at unix:///home/runner/work/shop/shop/docker.sock. Is

pull-limit.log:
  recorded: skopeo 1.9, `skopeo copy`, against a registry that answers 429, with its host rewritten
  causes:
    - rule: docker/pull-limit
      category: infrastructure
      message: 'toomanyrequests: You have reached your pull rate limit."'
      admitted: true
