django-conflict.log:
  recorded: Django 5
  causes:
    - rule: migrations/conflict
      category: configuration
      message: 'CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph:'

django-missing.log:
  recorded: Django 5
  causes:
    - rule: unittest/django-migrations
      category: lint
      message: 'Migrations for ''orders'': orders/migrations/0003_initial.py'

alembic-heads.log:
  recorded: Alembic
  causes:
    - rule: migrations/conflict
      category: configuration
      message: ERROR [alembic.util.messaging] Multiple head revisions are present for given argument 'hea
