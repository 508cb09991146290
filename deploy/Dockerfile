# Build from the repository's root: docker build -f deploy/Dockerfile .
ARG NODE_IMAGE=node:22.20.0-bookworm-slim
# A Debian image. Its PostgreSQL client must be of the same major version as the server in compose.yaml.
ARG PYTHON_IMAGE=python:3.11.13-slim-bookworm

FROM ${NODE_IMAGE} AS pages
WORKDIR /src/web
COPY web/package.json web/package-lock.json ./
RUN npm ci --include=dev --no-audit --no-fund
COPY web/ ./
RUN npm run build

FROM ${PYTHON_IMAGE} AS build
WORKDIR /src
COPY . .
COPY --from=pages /src/libs/give_runtime/static/ libs/give_runtime/static/
RUN python scripts/web.py stamp \
    && python -m venv /opt/build \
    && /opt/build/bin/pip install --no-cache-dir -c constraints.txt hatchling zensical mkdocstrings-python \
    && /opt/build/bin/hatchling build --target wheel \
    && python -m venv /opt/give \
    && /opt/give/bin/pip install --no-cache-dir -c constraints.txt "$(echo dist/*.whl)[media]"
# Task plug-ins, as pip names them, with spaces between. A path starts from deploy/.
ARG GIVE_PLUGINS=
WORKDIR /src/deploy
RUN [ -z "$GIVE_PLUGINS" ] || /opt/give/bin/pip install --no-cache-dir -c ../constraints.txt $GIVE_PLUGINS

FROM ${PYTHON_IMAGE}
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home give
COPY --from=build /opt/give /opt/give
ENV PATH=/opt/give/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/give
EXPOSE 8000
CMD ["give", "serve", "all", "--host", "0.0.0.0"]
