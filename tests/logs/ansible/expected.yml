ignored-then-failed.log:
  recorded: ansible 2.19, `ansible-playbook -i localhost, -c local site.yml`
  causes:
    - rule: ansible/task-failed
      category: runtime
      message: 'fatal: [localhost]: FAILED! => {"changed": false, "msg": "the database is too old"}'
