# Debian, not Alpine: google-re2 has no wheel for musl.
FROM python:3.11-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONUNBUFFERED=1

# The dependencies first, so that their layer outlasts changes to the code.
COPY requirements.txt /src/
RUN pip install --only-binary :all: --requirement /src/requirements.txt
COPY . /src/
RUN pip install --no-deps /src && useradd --uid 10001 whyred && install --directory --owner whyred /data

# The SQLite file and .env live in the working directory.
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 3000

ENTRYPOINT ["whyred"]
CMD ["serve"]
