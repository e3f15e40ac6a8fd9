no-daemon.log:
  recorded: docker 28.2, `docker -H unix://$PWD/docker.sock ps`
  causes:
    - rule: docker/no-daemon
      category: infrastructure
      message: Cannot connect to the Docker daemon at unix:///home/runner/work/shop/shop/docker.sock. Is
